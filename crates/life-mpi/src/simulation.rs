//! The whole board as the leader sees it: one simulation, whose rows lie on many ranks.

use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use life_core::{B0, Edges, Error, Rect, Result, Rule, Run, Simulation, View, Window};
use serde::de::DeserializeOwned;

use crate::band::{self, Band};
use crate::comm;
use crate::followers::Followers;
use crate::request::{Area, Request};
use crate::split::Split;

pub struct DistributedSim {
    followers: Followers,
    own: Arc<RwLock<Band>>,
    split: Split,
    bounds: Rect,
    engine_name: String,
}

impl DistributedSim {
    pub fn new(followers: Followers, own: Arc<RwLock<Band>>, split: Split, bounds: Rect) -> Self {
        let engine_name =
            own.read().unwrap_or_else(PoisonError::into_inner).cells().engine_name().into();
        Self { followers, own, split, bounds, engine_name }
    }

    fn own(&self) -> RwLockReadGuard<'_, Band> {
        self.own.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where a rank's band lies on the plane.
    fn area_of(&self, rank: usize) -> Rect {
        let rows = self.split.rows(rank);
        Rect { y: self.bounds.y + rows.start as i64, height: rows.end - rows.start, ..self.bounds }
    }

    /// Sends every band a request that cannot fail. `own` gives the leader's response.
    fn ask_all<T: DeserializeOwned>(
        &self,
        request: &Request,
        own: fn(&dyn Simulation) -> T,
    ) -> Vec<T> {
        let answers =
            self.followers.ask(self.split.bands, request, |_| Ok(own(self.own().cells())));
        answers.unwrap_or_else(|error| comm::abort(error))
    }

    /// The live bounds of each band that is not empty.
    fn live_areas(&self) -> impl Iterator<Item = Rect> {
        let areas = self.ask_all(&Request::LiveBounds, |cells| Area(cells.live_bounds()));
        let areas = areas.into_iter().enumerate().filter(|(_, Area(live))| !live.is_empty());
        areas.map(|(rank, Area(live))| {
            let band = self.area_of(rank);
            Rect { x: band.x + live.x, y: band.y + live.y, ..live }
        })
    }

    /// Some cells of one band as packed rows. `area` is counted from the band's top-left.
    fn fetch(&self, rank: usize, area: Rect) -> Vec<u64> {
        if rank > 0 {
            return self.followers.read(rank, area);
        }
        let mut words = Vec::new();
        band::pack(self.own().cells(), area, &mut words).unwrap_or_else(|error| comm::abort(error));
        words
    }
}

impl Simulation for DistributedSim {
    fn engine_name(&self) -> &str {
        &self.engine_name
    }

    fn rule(&self) -> Rule {
        self.own().cells().rule()
    }

    fn b0(&self) -> B0 {
        self.own().cells().b0()
    }

    fn edges(&self) -> Edges {
        self.own().cells().edges()
    }

    fn generation(&self) -> u64 {
        self.own().cells().generation()
    }

    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn advance(&mut self, generations: u64) -> Result<()> {
        self.generation().checked_add(generations).ok_or(Error::GenerationOverflow)?;
        let mut own = self.own.write().unwrap_or_else(PoisonError::into_inner);
        // A rank that has no band may still have received a signal.
        let signals =
            self.followers.ask(self.followers.ranks(), &Request::Advance(generations), |comm| {
                own.advance(generations, comm).unwrap_or_else(|error| comm::abort(error));
                Ok(None)
            });
        let signals = signals.map_err(|error| Error::Other(error.into()))?;
        signals.into_iter().flatten().for_each(life_run::shutdown::forward);
        Ok(())
    }

    fn generations_per_report(&self, _: u64) -> u64 {
        self.own().stride()
    }

    fn read_window(&self, window: &mut Window) {
        window.clear();
        for rank in 0..self.split.bands {
            let band = self.area_of(rank);
            for strip in window.area().intersection(band).strips(band::WORDS_PER_STRIP) {
                let words =
                    self.fetch(rank, Rect { x: strip.x - band.x, y: strip.y - band.y, ..strip });
                band::unpack(&words, strip, window);
            }
        }
    }

    fn write_window(&mut self, _: &Window) -> Result<()> {
        Err(Error::Unsupported("a board that is spread over ranks cannot be edited".into()))
    }

    fn population(&self) -> u64 {
        self.ask_all(&Request::Population, |cells| cells.population()).into_iter().sum()
    }

    fn live_bounds(&self) -> Rect {
        self.live_areas().fold(Rect::EMPTY, Rect::union)
    }

    /// Fetches only the parts that have live cells, so that a small pattern on a vast board is quick.
    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        /// Small, because the runs of a crowded strip take fifty times the memory of its bits.
        const WORDS: u64 = 1 << 13;
        let strips = self.live_areas().flat_map(|live| live.strips(WORDS));
        Box::new(strips.flat_map(|strip| {
            let window = View::from(self as &dyn Simulation).window(strip);
            window.unwrap_or_else(|error| comm::abort(error)).runs().collect::<Vec<_>>()
        }))
    }
}
