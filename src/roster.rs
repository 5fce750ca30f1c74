//! Builds that have been read, checked and entered in their game.

use std::path::{Path, PathBuf};

use crate::Error;
use crate::ai::PlayerKind;
use crate::engine::Kernel;
use crate::games::{Claims, Game, Menus, Sheet, System, read_build, spreadsheet};
use crate::input::{Inputs, Key, Node, Spreadsheet, find_builds, suggest};
use crate::settings::Settings;
use crate::setup::{IllegalBuild, Setup};
use crate::store::Digest;
use crate::tactics::Side;

/// Changes to the built-in catalogue.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HouseRules {
    /// Files that are laid over the catalogue in order, as by `--rules`.
    pub files: Vec<PathBuf>,
    /// Each is `PATH=VALUE`, as for `--set`. They come after the files.
    pub settings: Vec<String>,
    /// Rules that have been read already. They come before the files.
    pub(crate) documents: Vec<Node>,
    /// The game, where no build names it.
    pub(crate) system: Option<String>,
    /// Results name the files from here, so that they read the same from any subfolder.
    pub(crate) project_folder: PathBuf,
}

impl HouseRules {
    /// Each file and each setting, as a result names it.
    pub(crate) fn labels(&self) -> Vec<String> {
        let label = |file: &PathBuf| {
            file.strip_prefix(&self.project_folder).unwrap_or(file).display().to_string()
        };
        let settings = self.settings.iter().map(|setting| format!("--set {setting}"));
        self.files.iter().map(label).chain(settings).collect()
    }

    /// Reads these rules, and finds the game that they and the builds' `claims` name.
    fn read(&self, mut claims: Claims, inputs: &mut Inputs) -> Option<GameSource> {
        let mut overlays = Vec::from_iter(self.documents.iter().cloned().map(Overlay::Document));
        for file in &self.files {
            let overlay = match Spreadsheet::is_at(file) {
                true => spreadsheet::read(file, inputs).map(Overlay::Table),
                false => Node::read(file, inputs).map(Overlay::Document),
            };
            overlays.extend(inputs.accept(overlay));
        }
        let system = self.system.iter().map(|system| format!("system={system}"));
        for setting in system.chain(self.settings.iter().cloned()) {
            let overlay = Node::from_setting(&setting, inputs);
            overlays.extend(inputs.accept(overlay).map(Overlay::Document));
        }
        overlays.retain_mut(|overlay| match overlay {
            Overlay::Document(document) => claims.of_rules(document, inputs),
            Overlay::Table(_) => true,
        });
        let mut source = GameSource {
            system: claims.settle(inputs)?,
            overlays: Vec::new(),
            labels: self.labels(),
        };
        for overlay in overlays {
            source.overlays.push(match overlay {
                Overlay::Document(document) => document,
                Overlay::Table(table) => {
                    spreadsheet::to_house_rules(&table, &*source.without_faults(inputs)?, inputs)
                }
            });
        }
        Some(source)
    }
}

/// One file or setting of house rules. A table can be understood only once its game is known.
enum Overlay {
    Document(Node),
    Table(Spreadsheet),
}

/// What a game is loaded from.
#[derive(Clone)]
pub(crate) struct GameSource {
    system: &'static System,
    /// The house rules, in the order in which they are laid over the catalogue.
    pub overlays: Vec<Node>,
    /// The name of each, for a result.
    pub labels: Vec<String>,
}

impl GameSource {
    pub fn overriding_table(&self) -> Option<&'static str> {
        self.system.overriding_table
    }

    /// The game under as much of the house rules as has no fault. No problem is reported.
    fn without_faults(&self, inputs: &mut Inputs) -> Option<Box<dyn Game>> {
        /// An entry that is left out can fault others that name it, which are then left out in their turn.
        const MAX_TRIES: usize = 4;
        let (mut overlays, problems_before) = (self.overlays.clone(), inputs.problem_count());
        for _ in 0..MAX_TRIES {
            let game = (self.system.load)(overlays.clone(), inputs);
            let faults =
                Vec::from_iter(inputs.withdraw_from(problems_before).into_iter().map(|it| it.span));
            if game.is_some() {
                return game;
            }
            overlays.iter_mut().for_each(|overlay| overlay.drop_entries_at(&faults));
        }
        (self.system.load)(Vec::new(), inputs)
    }

    /// Reports the faults that these builds have whatever becomes of the faulty house rules. A fault that quotes
    /// one of the rules' own names may be none, and waits for the next run.
    fn check_builds(&self, builds: Vec<Node>, inputs: &mut Inputs) {
        let Some(mut game) = self.without_faults(inputs) else { return };
        let problems_before = inputs.problem_count();
        for mut build in builds {
            game.respell(&mut build);
            game.enter(&build, inputs);
        }
        let entries =
            self.overlays.iter().flat_map(Node::entries).flat_map(|(_, section)| section.entries());
        let is_in_rules = |name: &str| {
            let key = Key::new(name);
            entries.clone().any(|(known, entry)| key.matches(known) || entry.answers_to(&key))
        };
        for problem in inputs.withdraw_from(problems_before) {
            if !problem.message.split('`').skip(1).step_by(2).any(is_in_rules) {
                inputs.report(problem);
            }
        }
    }
}

/// Two entrants of a roster.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub a: usize,
    pub b: usize,
}

impl Pair {
    pub(crate) fn in_name_order(self, roster: &Roster) -> Pair {
        let key = |entrant: usize| Key::new(&roster.sheets[entrant].name);
        if key(self.b) < key(self.a) { Pair { a: self.b, b: self.a } } else { self }
    }
}

/// Builds of one game, ready to fight.
pub struct Roster {
    pub(crate) game: Box<dyn Game>,
    /// The sheets, in the order in which the builds were entered in the game.
    pub(crate) sheets: Vec<Sheet>,
    /// What each sheet was read from.
    pub(crate) builds: Vec<Node>,
    pub(crate) inputs: Inputs,
    pub(crate) source: GameSource,
}

impl Roster {
    /// Reads these build files, and the `.toml` files in these folders.
    ///
    /// The error lists every problem in every file.
    pub fn load(paths: &[impl AsRef<Path>], rules: &HouseRules) -> Result<Roster, Error> {
        let mut inputs = Inputs::default();
        let paths: Vec<PathBuf> = paths.iter().map(|path| path.as_ref().to_owned()).collect();
        let files = find_builds(&paths, &mut inputs);
        Roster::from_files(&files, rules, inputs)
    }

    /// Keeps every file as an entrant, even one that is named twice.
    pub(crate) fn from_files(
        files: &[PathBuf],
        rules: &HouseRules,
        mut inputs: Inputs,
    ) -> Result<Roster, Error> {
        Roster::from_documents(read_builds(files, &mut inputs), rules, inputs)
    }

    pub(crate) fn from_documents(
        builds: Vec<Node>,
        rules: &HouseRules,
        inputs: Inputs,
    ) -> Result<Roster, Error> {
        let mut roster = Roster::unchecked(builds, rules, inputs)?;
        roster.check_names();
        roster.inputs.finish()?;
        Ok(roster)
    }

    /// Enters the builds without checking that their names differ, and leaves their problems in
    /// `inputs`.
    pub(crate) fn unchecked(
        mut builds: Vec<Node>,
        rules: &HouseRules,
        mut inputs: Inputs,
    ) -> Result<Roster, Error> {
        let mut claims = Claims::default();
        builds.retain_mut(|build| claims.of_build(build, &mut inputs));
        let source = rules.read(claims, &mut inputs);
        Roster::from_source(builds, source, inputs)
    }

    /// The same for builds that name no system.
    pub(crate) fn from_source(
        builds: Vec<Node>,
        source: Option<GameSource>,
        mut inputs: Inputs,
    ) -> Result<Roster, Error> {
        let game =
            source.as_ref().and_then(|it| (it.system.load)(it.overlays.clone(), &mut inputs));
        let (Some(mut game), Some(source)) = (game, source.clone()) else {
            if let Some(source) = source {
                source.check_builds(builds, &mut inputs);
            }
            return Err(inputs
                .finish()
                .err()
                .unwrap_or_else(|| Error::input("cannot read the rules")));
        };
        let enter = |mut build: Node| {
            game.respell(&mut build);
            Some((game.enter(&build, &mut inputs)?, build))
        };
        let (sheets, builds) = builds.into_iter().filter_map(enter).unzip();
        Ok(Roster { game, sheets, builds, inputs, source })
    }

    /// Adds a build that names no system, and gives its number.
    pub(crate) fn enter(&mut self, build: &Node) -> Result<usize, Error> {
        let sheet = self.game.enter(build, &mut self.inputs);
        self.inputs.finish()?;
        self.sheets.push(sheet.ok_or_else(|| Error::input("cannot read a changed build"))?);
        self.builds.push(build.clone());
        Ok(self.sheets.len() - 1)
    }

    /// The entrant of this name.
    pub(crate) fn find(&self, name: &str) -> Result<usize, Error> {
        let key = Key::new(name);
        let names = self.sheets.iter().map(|sheet| &sheet.name.value);
        let unknown = || {
            Error::usage(format!("no build is called `{name}`: {}", suggest(name, names.clone())))
        };
        names.clone().position(|known| key.matches(known)).ok_or_else(unknown)
    }

    /// The sides that the AI plays, with these entrants on sides A and B.
    pub(crate) fn learning(&self, entrants: [usize; 2], settings: &Settings) -> Vec<Side> {
        let learns = |side: &Side| {
            settings.ignore_tactics || !self.game.has_tactics(entrants[*side as usize])
        };
        Side::BOTH.into_iter().filter(learns).collect()
    }

    /// Compiles these entrants as sides A and B, for the settings' kinds of player.
    pub(crate) fn kernel(
        &self,
        [a, b]: [usize; 2],
        menus: Menus,
        settings: &Settings,
    ) -> Box<dyn Kernel> {
        let mut kernel = self.game.matchup(a, b, menus);
        kernel.hand_to(settings.kinds());
        kernel
    }

    /// A digest of all that the AI's practice of that matchup depends on, apart from its length and its dice.
    pub(crate) fn practice_digest(&self, [a, b]: [usize; 2], settings: &Settings) -> Digest {
        Digest::of((self.game.digest(a, b), settings.ignore_tactics, settings.kinds()))
    }

    pub(crate) fn keep_first(&mut self, entrants: usize) {
        self.game.keep_first(entrants);
        self.sheets.truncate(entrants);
        self.builds.truncate(entrants);
    }

    pub(crate) fn setup(&self) -> Setup {
        Setup {
            terms: self.game.terms(),
            house_rules: Some(self.source.labels.clone()),
            players: PlayerKind::Expert,
            illegal_builds: IllegalBuild::among(&self.sheets),
        }
    }

    /// The file that an entrant was read from.
    pub(crate) fn file_of(&self, entrant: usize) -> &Path {
        Path::new(self.inputs.source_name(self.builds[entrant].span))
    }

    /// A digest of the builds and the rules, which does not depend on where their files are.
    pub(crate) fn digest(&self) -> Digest {
        Digest::of((Vec::from_iter(self.builds.iter().map(Node::to_json)), self.game.rules()))
    }

    pub(crate) fn check_names(&mut self) {
        for (number, first) in self.first_of_each_name().into_iter().enumerate() {
            if !self.game.are_alike(first, number) {
                let name = &self.sheets[number].name;
                let other = self.inputs.place(self.sheets[first].name.span);
                let message =
                    format!("a different build, at {other}, is also called `{}`", name.value);
                self.inputs.report(name.span.problem(message, "give each build a name of its own"));
            }
        }
    }

    /// For each entrant, the first one with the same name.
    fn first_of_each_name(&self) -> Vec<usize> {
        let keys: Vec<Key> = self.sheets.iter().map(|sheet| Key::new(&sheet.name)).collect();
        let first = |(number, key): (usize, &Key)| {
            keys.iter().position(|other| other == key).unwrap_or(number)
        };
        keys.iter().enumerate().map(first).collect()
    }

    /// The entrants, with the copies of a build left out.
    pub(crate) fn distinct(&self) -> Vec<usize> {
        let firsts = self.first_of_each_name();
        (0..firsts.len()).filter(|&number| firsts[number] == number).collect()
    }

    /// Every pair of builds. Copies of one build count once.
    pub(crate) fn pairs(&self) -> Result<Vec<Pair>, Error> {
        let distinct = self.distinct();
        if distinct.len() < 2 {
            return Err(Error::usage(
                "a tournament needs two different builds: name more, or use `duel` to play one against itself",
            ));
        }
        let against_later =
            |(at, &a): (usize, &usize)| distinct[at + 1..].iter().map(move |&b| Pair { a, b });
        Ok(distinct.iter().enumerate().flat_map(against_later).collect())
    }
}

/// Reads these build files, and reports each that cannot be read.
pub(crate) fn read_builds(files: &[PathBuf], inputs: &mut Inputs) -> Vec<Node> {
    let read = |file: &PathBuf| read_build(file, inputs);
    files.iter().filter_map(read).collect()
}
