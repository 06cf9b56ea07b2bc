//! Changes to a mission's lanes that its waves and its defence follow.

use super::Mission;

impl Mission {
    /// Adds a lane, under `name` or the like of `name_2`. The first lane ends the train: every wave then takes it.
    pub fn add_lane(&mut self, name: &str) {
        if self.has_train() {
            self.waves.iter_mut().for_each(|wave| (wave.side, wave.lanes) = (None, Vec::new()));
            (self.grid, self.loadout) = Default::default();
        }
        let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
        self.lanes.extend(names.find(|name| !self.lanes.contains(name)));
    }

    /// Renames a lane, and every mention of it.
    pub fn rename_lane(&mut self, old: &str, new: &str) {
        let mentions = self.waves.iter_mut().flat_map(|wave| &mut wave.lanes).chain(&mut self.lanes);
        mentions.filter(|lane| *lane == old).for_each(|lane| new.clone_into(lane));
        if let Some(defence) = &mut self.defence
            && let Some((index, _, lane)) = defence.lanes.shift_remove_full(old)
        {
            defence.lanes.shift_insert(index, new.into(), lane);
        }
    }

    /// Removes a lane. A wave that took only that one takes all the others.
    pub fn remove_lane(&mut self, name: &str) {
        let lists = self.waves.iter_mut().map(|wave| &mut wave.lanes).chain([&mut self.lanes]);
        lists.for_each(|lanes| lanes.retain(|lane| lane != name));
        self.defence.iter_mut().for_each(|defence| drop(defence.lanes.shift_remove(name)));
    }
}
