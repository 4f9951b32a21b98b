//! An engine gets no board that it was not written for.

use life_core::{B0, Board, Edges, Engine, Error, Features, LoadOptions, Reference, Simulation};

/// Knows only Life-like rules and plain edges, and makes no check but `validate`.
struct Plain;

impl Engine for Plain {
    fn name(&self) -> &str {
        "plain"
    }

    fn load_with(&self, board: Board, _: &LoadOptions) -> Result<Box<dyn Simulation>, Error> {
        board.validate()?;
        Reference::new().load(board)
    }
}

fn board(rule: &str, edges: &str) -> Board {
    let soup = Board::soup(8, 8, 0.5, 1).unwrap();
    soup.with_rule(rule.parse().unwrap()).with_edges(edges.parse().unwrap())
}

#[test]
fn each_kind_of_board_needs_its_feature() {
    let rules = ["B3/S2-i34q", "B2/S34H", "B2/S013V", "MAPAAD//w", "W110"];
    let grids = ["T0,8", "P8,0", "T8+1,8", "K8*,8", "C8,8", "S8"];
    let with_b0 = |edges| board("B03/S23", edges).with_b0(B0::Golly);
    let needs = (rules.map(|rule| (board(rule, "dead"), Features::TWO_STATE_RULES)).into_iter())
        .chain(grids.map(|grid| (board("B3/S23", grid), Features::SURFACES)))
        .chain(["dead", "wrap", "open"].map(|edges| (with_b0(edges), Features::GOLLY_B0)));

    assert_eq!(Plain.features(), Features::NONE);
    for (board, needed) in needs {
        assert!(Plain.load(board.clone()).is_err(), "{board:?}");
        for offered in [Features::TWO_STATE_RULES, Features::SURFACES, Features::GOLLY_B0] {
            assert_eq!(board.validate_for(offered).is_ok(), offered == needed, "{board:?}");
        }
    }
}

#[test]
fn a_finite_board_with_b0_is_literal_and_needs_no_feature() {
    for edges in [Edges::Dead, Edges::Wrap] {
        let board = board("B03/S23", "open").with_edges(edges);
        assert_eq!(board.b0(), B0::Literal);
        assert!(Plain.load(board).is_ok());
    }
}

#[test]
fn no_engine_steps_b0_of_unknown_meaning() {
    let board = board("B03/S23", "wrap").with_b0(B0::Unknown);
    assert!(matches!(Reference::new().load(board), Err(Error::AmbiguousB0(_))));
}
