//! The one list of commands, which feeds the menus, the shortcuts and the palette.

use egui::{Key, KeyboardShortcut, Modifiers};

/// The menus, in order.
pub(crate) const MENUS: [&str; 8] = ["File", "Edit", "Add", "Arrange", "View", "Room", "Level", "Mission"];

const NONE: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

macro_rules! commands {
    ($($name:ident: $menu:literal, $title:literal $(, $modifiers:ident + $key:ident)*;)*) => {
        /// Something that the user can ask for by name. Whoever can do it now says so with
        /// `Cx::command`; until then it is greyed out.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Command {
            $(#[doc = $title] $name,)*
        }

        impl Command {
            /// Every command, in the order of the menus.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its name in the menus and the palette.
            pub fn title(self) -> &'static str {
                match self { $(Self::$name => $title,)* }
            }

            /// The menu that holds it. What follows a `/` names a group between separators.
            fn place(self) -> &'static str {
                match self { $(Self::$name => $menu,)* }
            }

            /// Its keys. The first is the one shown. Commands of different views may share a key.
            pub fn shortcuts(self) -> &'static [KeyboardShortcut] {
                match self { $(Self::$name => const { &[$(KeyboardShortcut::new($modifiers, Key::$key)),*] },)* }
            }
        }
    };
}

commands! {
    NewProject: "File/new", "New empty project", CTRL + N;
    NewFromSample: "File/new", "New from a sample…";
    Open: "File/new", "Open…", CTRL + O;
    Save: "File/save", "Save", CTRL + S;
    SaveAs: "File/save", "Save as…", CTRL_SHIFT + S;
    ImportWaves: "File/import", "Import waves…";
    ImportRooms: "File/import", "Import rooms…";
    ImportFromProject: "File/import", "Import from another project…";
    ExportLevel: "File/export", "Export the level in view…", CTRL + E;
    ExportProject: "File/export", "Export the whole project…";
    Quit: "File/quit", "Quit", CTRL + Q;

    Undo: "Edit/history", "Undo", CTRL + Z;
    Redo: "Edit/history", "Redo", CTRL + Y, CTRL_SHIFT + Z;
    Cut: "Edit/clipboard", "Cut", CTRL + X;
    Copy: "Edit/clipboard", "Copy", CTRL + C;
    Paste: "Edit/clipboard", "Paste", CTRL + V;
    SelectAll: "Edit/clipboard", "Select all", CTRL + A;
    Rename: "Edit/item", "Rename", NONE + F2;
    Duplicate: "Edit/item", "Duplicate", CTRL + D;
    Delete: "Edit/item", "Delete", NONE + Delete, NONE + Backspace;
    Settings: "Edit/project", "Project settings";

    AddLevel: "Add/levels", "New level";
    AddPiece: "Add/levels", "New piece of graph";
    AddRoom: "Add/levels", "New room";
    AddRoomType: "Add/levels", "New room type";
    AddEncounter: "Add/levels", "New encounter";
    AddMission: "Add/missions", "New mission";
    AddLaneMission: "Add/missions", "New mission with lanes";
    AddEnemy: "Add/missions", "New enemy";
    AddCart: "Add/missions", "New cart";
    AddPlaythrough: "Add/playthroughs", "New playthrough";

    TurnLeft: "Arrange/turn", "Rotate left", SHIFT + R;
    TurnRight: "Arrange/turn", "Rotate right", NONE + R;
    FlipAcross: "Arrange/turn", "Flip left to right", SHIFT + H;
    FlipOver: "Arrange/turn", "Flip top to bottom", SHIFT + V;
    Transform: "Arrange/turn", "Move, rotate or scale by numbers…", CTRL + T;
    NudgeLeft: "Arrange/nudge", "Nudge left", NONE + ArrowLeft, SHIFT + ArrowLeft;
    NudgeRight: "Arrange/nudge", "Nudge right", NONE + ArrowRight, SHIFT + ArrowRight;
    NudgeUp: "Arrange/nudge", "Nudge up", NONE + ArrowUp, SHIFT + ArrowUp;
    NudgeDown: "Arrange/nudge", "Nudge down", NONE + ArrowDown, SHIFT + ArrowDown;

    Palette: "View/find", "Find a command or an item…", CTRL + K, CTRL + P;
    Frame: "View/canvas", "Frame everything", NONE + F;
    ThreeD: "View/canvas", "Show the level in 3D or as a plan", NONE + Num3;
    CutAway: "View/canvas", "Cut away what is above, in 3D", NONE + C;
    FloorUp: "View/canvas", "Go up a floor", NONE + PageUp;
    FloorDown: "View/canvas", "Go down a floor", NONE + PageDown;
    Problems: "View/canvas", "Show or hide problems", CTRL + J;
    LightTheme: "View/theme", "Light theme";
    DarkTheme: "View/theme", "Dark theme";

    SelectTool: "Room/tools", "Select and move", NONE + V;
    OutlineTool: "Room/tools", "Draw the outline", NONE + P;
    CircleTool: "Room/tools", "Draw a circle", NONE + O;
    PolygonTool: "Room/tools", "Draw a regular polygon", NONE + G;
    ArcTool: "Room/tools", "Bend a wall into an arc", NONE + B;
    AddShape: "Room/tools", "Add a shape to the outline", NONE + A;
    CutShape: "Room/tools", "Cut a shape from the outline", NONE + X;
    DoorTool: "Room/tools", "Place doors", NONE + D;
    MarkerTool: "Room/tools", "Place markers", NONE + M;
    DoorsOnEveryWall: "Room/doors", "Doors on every wall", SHIFT + D;

    PreviousSeed: "Level/seeds", "Previous seed", NONE + ArrowLeft;
    NextSeed: "Level/seeds", "Next seed", NONE + ArrowRight;
    RandomSeed: "Level/seeds", "Random seed", NONE + R;
    Favourite: "Level/seeds", "Keep or forget this seed", NONE + S;
    PinTool: "Level/rework", "Pin rooms with a click", NONE + P;
    Redraw: "Level/rework", "Redraw all but the pinned rooms", NONE + D;
    Unpin: "Level/rework", "Unpin every room", NONE + U;
    EarlierLayout: "Level/rework", "Back to the earlier layout";
    Freeze: "Level/rework", "Freeze the level in view";
    RefreshFrozen: "Level/rework", "Refresh the frozen level from its templates";
    WalkLevel: "Level/walk", "Walk through the level, or stop", NONE + G;
    WalkFromAbove: "Level/walk", "Walk from above or in first person", NONE + V;
    ClimbUp: "Level/walk", "Climb up the hatch", NONE + E;
    ClimbDown: "Level/walk", "Climb down the hatch", NONE + Q;
    PlayReplay: "Level/replay", "Play or stop the replay or the stream", NONE + K;
    RewindReplay: "Level/replay", "Rewind the replay or the stream", NONE + Home;
    PreviousTry: "Level/replay", "Previous try or section", NONE + Comma;
    NextTry: "Level/replay", "Next try or section", NONE + Period;
    PreviousDeadEnd: "Level/replay", "Previous dead end", NONE + PageUp;
    NextDeadEnd: "Level/replay", "Next dead end", NONE + PageDown;
    AddNode: "Level/recipe", "Add a node", NONE + A;
    AddBranches: "Level/recipe", "Add side branches", NONE + B;
    ArrangeNodes: "Level/recipe", "Arrange the nodes";

    PlayOrPause: "Mission/watch", "Play or pause", NONE + Space;
    Rewind: "Mission/watch", "Go to the start", NONE + Home;
    StepBack: "Mission/watch", "Step back", NONE + Comma;
    StepForward: "Mission/watch", "Step forward", NONE + Period;
    HeatMap: "Mission/watch", "Show where enemies go", NONE + H;
    PlayYourself: "Mission/play", "Play it yourself", NONE + G;
    TakeOver: "Mission/play", "Take over at the playhead", NONE + T;
    AddWave: "Mission/waves", "Add a wave", NONE + Insert, CTRL + Enter;
    DuplicateWaves: "Mission/waves", "Duplicate the waves";
    DeleteWaves: "Mission/waves", "Delete the waves";
    WavesEarlier: "Mission/waves", "Move the waves earlier", NONE + ArrowLeft;
    WavesLater: "Mission/waves", "Move the waves later", NONE + ArrowRight;
    SortWaves: "Mission/waves", "Sort the waves by time";
    CopyWaves: "Mission/files", "Copy the waves";
    ExportMission: "Mission/files", "Export the mission or encounter…", CTRL + E;
    SaveReplay: "Mission/files", "Save the replay…";
}

impl Command {
    /// The menu that holds it.
    pub fn menu(self) -> &'static str {
        self.place().split_once('/').map_or(self.place(), |(menu, _)| menu)
    }

    pub(crate) fn is_grouped_with(self, other: Self) -> bool {
        self.place() == other.place()
    }

    /// Its first shortcut as this platform writes it, or nothing.
    pub(crate) fn keys(self, ctx: &egui::Context) -> String {
        self.shortcuts().first().map(|shortcut| ctx.format_shortcut(shortcut)).unwrap_or_default()
    }
}

/// Which commands can run, and which were asked for.
#[derive(Default)]
pub(crate) struct Commands {
    /// Offered in the frame before: what the menus and the keys go by.
    available: Vec<Command>,
    offered: Vec<Command>,
    asked: Vec<Command>,
    asked_for_next_frame: Vec<Command>,
    /// What the system's clipboard has handed over in this frame, unless a field took it.
    pub pasted: Option<String>,
}

impl Commands {
    /// Starts a frame. Unless a dialog has the keyboard, it takes the shortcuts out of the input.
    pub fn begin(&mut self, ctx: &egui::Context, keys_work: bool) {
        self.available = std::mem::take(&mut self.offered);
        self.asked = std::mem::take(&mut self.asked_for_next_frame);
        if !keys_work {
            return;
        }
        let typing = ctx.text_edit_focused();
        let mut pressed = false;
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                // The window system turns Ctrl+X, C and V into events of their own.
                match event {
                    egui::Event::Cut if !typing => self.asked.push(Command::Cut),
                    egui::Event::Copy if !typing => self.asked.push(Command::Copy),
                    egui::Event::Paste(text) if !typing => self.pasted = Some(text.clone()),
                    _ => {}
                }
                let &egui::Event::Key { key, modifiers, pressed: true, .. } = event else { return true };
                let matches = |shortcut: &KeyboardShortcut| {
                    shortcut.logical_key == key
                        && modifiers.matches_exact(shortcut.modifiers)
                        && (!typing || shortcut.modifiers.command && !belongs_to_text(key))
                };
                // Undo is offered a frame after the first edit, and a field must not take the key meanwhile.
                let mut commands = self.available.iter().chain(&[Command::Undo, Command::Redo]);
                let command = commands.find(|command| command.shortcuts().iter().any(matches));
                self.asked.extend(command);
                pressed |= command.is_some();
                command.is_none()
            });
        });
        if pressed && typing {
            // The field hands over what was typed before the command runs, at the end of this frame.
            ctx.memory_mut(egui::Memory::stop_text_input);
        }
    }

    pub fn is_available(&self, command: Command) -> bool {
        self.available.contains(&command)
    }

    /// Whether anyone has offered it in this frame so far.
    pub fn is_offered(&self, command: Command) -> bool {
        self.offered.contains(&command)
    }

    /// Whether the frame that ends offered other commands than the one before, so that buttons need redrawing.
    pub fn have_changed(&self) -> bool {
        self.available != self.offered
    }

    pub fn ask(&mut self, ctx: &egui::Context, command: Command) {
        self.asked_for_next_frame.push(command);
        ctx.request_repaint();
    }

    /// Offers a command, and takes the request for it if there is one.
    pub fn offer(&mut self, command: Command) -> bool {
        if !self.offered.contains(&command) {
            self.offered.push(command);
        }
        self.asked.iter().position(|&asked| asked == command).map(|index| self.asked.remove(index)).is_some()
    }
}

/// Keys that, with Ctrl, select, copy or move in a text field.
fn belongs_to_text(key: Key) -> bool {
    matches!(
        key,
        Key::A
            | Key::C
            | Key::V
            | Key::X
            | Key::ArrowLeft
            | Key::ArrowRight
            | Key::Backspace
            | Key::Delete
            | Key::Home
            | Key::End
    )
}
