use anyhow::{Result, bail};
use life_census::{Identity, identify};
use life_core::View;

/// The apgcode of a board. `life-formats` cannot write one, since that takes stepping.
pub fn apgcode_of(board: View) -> Result<String> {
    const ONLY: &str = "only a still life, an oscillator or a spaceship has an apgcode";
    match identify(board)? {
        Identity::Periodic { object, .. } if object.apgcode().starts_with("ov_") => {
            bail!("this object is too large for an apgcode with a picture; use rle")
        }
        Identity::Periodic { object, .. } => Ok(object.apgcode().into()),
        Identity::Settles { .. } => {
            bail!("{ONLY}; life identify gives those of the objects that this pattern leaves")
        }
        _ => bail!("{ONLY}, and this pattern has not been found to repeat"),
    }
}
