//! The numbers that tune the search. Changing one changes seeds' levels, and so needs a new generator number.
//!
//! A *dead end* is a step that could not be taken. A *stall* is the dead ends since the level was last larger than
//! ever before. A *try* is one room tested at one pose.

/// Every knob of the search. `benches/kits` is the set of recipes to tune them on.
pub(crate) struct Parameters {
    /// The work that any level may take.
    pub base_work: f64,
    /// The work that each step placed adds to that. Only progress earns more, so a huge level that cannot be built
    /// fails as quickly as a small one.
    pub work_per_step: f64,
    /// How many times that work a level may take once it has stalled in a tangle.
    pub tangle_patience: f64,
    /// Once the work is spent, the search goes on until it is at a dead end as far on as its furthest, which is the
    /// one worth reporting. Over this further share of the work, ever earlier dead ends will do.
    pub grace: f64,

    /// The tries that one step makes: with fixed doors, and where they slide, so that poses are more alike.
    pub tries: [u32; 2],
    /// The tries that each of a step's dead ends adds.
    pub tries_per_dead_end: u32,
    /// The poses at which one room is tried on one door: usually, and when it is steered.
    pub poses: [u32; 2],
    /// The same where there is no second chance, as for a special room.
    pub thorough_poses: u32,
    /// How many later steps a room that does not fit may trade places with.
    pub trade_window: usize,
    /// A step is *blamed* for each of its dead ends, and each time that a backjump goes back to it. After so much
    /// blame, its wish is no likelier than the rooms that it can trade with.
    pub doubt_wish_after: u32,
    /// The blame after which a room may be any template of its type: at a node, and in a run.
    pub substitute_after: [u32; 2],
    /// The same in a run, where no planned room has a door that can join.
    pub misfit_substitute_after: u32,
    /// When a room is steered, the share of their weights that rooms other than its wish have.
    pub steered_trade: f64,
    /// The stall after which half of the steps ignore the weights, as what fits may be rare.
    pub ignore_weights_after: u32,
    /// The stall after which rooms are tried between types where the pilots never saw them stand.
    pub doubt_pilots_after: u32,

    /// The depth and the width of the space that a passage keeps for the next room, as shares of such rooms' width.
    pub forecourt: [f64; 2],
    /// A fork prefers doors with a clear square before them. This is half its side, in cells of the index for the square
    /// root of the rooms to come.
    pub clear_ground: f64,
    /// The blame from which a step no longer looks for a forecourt, and for clear ground.
    pub look_ahead_until: [u32; 2],

    /// The odds that a dead end moves the room that is in the way, rather than the room that it builds on: depth
    /// first, and spread out.
    pub move_conflict: [f64; 2],
    /// How many steps moving that room may undo, beyond the stall's allowance.
    pub conflict_allowance: usize,
    /// A backjump longer than one step comes at every so many dead ends: in a line, elsewhere, and of one step.
    pub jump_period: [u32; 3],
    /// How many times more may be undone for an ear that failed to close in one step.
    pub whole_ear_allowance: usize,
    /// The work that counts as placing one room.
    pub room_work: u32,
    /// The most rooms that closing a loop counts as: with fixed doors, and where they slide.
    pub closing_cost: [u32; 2],
    /// The work that a step has spent in vain lets it undo more. These are the shares of it that may go to moving the
    /// room in the way, and to moving those that the step builds on.
    pub reinvest: [f64; 2],
    /// The stall between two redraws of a stretch's types: when rooms are in the way, the same in a long line,
    /// where going back far costs more, and when no door can join.
    pub redraw_period: [u32; 3],
    /// The stall, beyond a few for each step, at which the level is planned anew: usually, and when slots are set
    /// aside for certain rooms.
    pub restart_after: [usize; 2],
    /// The work for each room of the level that a stall may take before a level with loops is planned anew: with fixed
    /// doors, and where they slide.
    pub restart_work: [u64; 2],
    /// It grows by Luby's rule, at every so many restarts.
    pub restart_period: [u32; 2],
    /// The work for each room in the first stall of a level that has a flat tangle of fixed doors. The tangle then
    /// gets an embedding.
    pub untangle_work: u64,
    /// A stall may also take this many times the work that it took to get there.
    pub restart_worth: f64,

    /// The stall after which a long line is steered away from the rest of the level.
    pub steer_after: u32,
    /// The firmest steering. A line's rooms are then drawn for where they lead, whatever was planned.
    pub most_steering: u32,
    /// The steering from which that is so during a stall.
    pub substitute_steering: u32,
    /// The steps without a stall after which steering eases.
    pub ease_after: usize,
    /// A line this long, or a room twice as deep, is at risk of walling itself in.
    pub long_line: usize,
    /// A level with this many forks is spread out once it has had too many dead ends.
    pub spread_forks: usize,
    /// How many that is, and how many more for each step.
    pub spread_after: [f64; 2],
    /// The stall after which a level that is spread out begins again with the same plan. It grows by Luby's rule.
    pub spread_restart: usize,
    /// How far ahead of a branch its load pushes from, in rooms for the square root of that load.
    pub look_ahead: f64,
    /// How sharply the rooms of a level that is spread out keep to their direction.
    pub spread_sharpness: u32,
    /// The most rooms that repel one step of such a level. Larger levels are sampled.
    pub repelling_rooms: usize,

    /// A branch of the graph is built before an ear, if it has at most this share of the ear's doors.
    pub early_branches: f64,
    /// A branch of the graph claims its door with this many rooms: often a corridor and the room behind it.
    pub stub: usize,
    /// An ear of at most so many doors is made part of a ring, where it can be.
    pub short_ear: usize,
    /// The most rooms that are solved at once to close a loop: with fixed doors, and where some slide.
    pub closing_rooms: [usize; 2],
    /// The most rooms with sliding doors among them.
    pub closing_sliders: usize,
    /// The share of their full reach over which the remaining rooms of a loop close easily.
    pub easy_reach: f64,
    /// The stall after which an ear that is built in several steps is drawn again.
    pub redraw_ear_after: usize,
    /// How many times an ear that is closed in one step is drawn before that counts as a dead end: at least, and at most.
    pub ear_draws: [u32; 2],
    /// Between those, it is drawn until it has taken this work. Lengths that a table rules out take next to none.
    pub ear_work: u64,

    /// The most cyclic orders of a tangle's ways that are tried, to find how it can lie.
    pub most_orders: usize,
    /// How many doors of rim one door of an enclosed branch weighs against.
    pub enclosing_cost: f64,
    /// The odds that a tangle passes over an embedding for the next likeliest.
    pub next_embedding: f64,
    /// The odds that a run inside an embedding takes its least length, and one on its rim its greatest.
    pub lean: f64,

    /// The chains drawn from each side of a loop with sliding doors.
    pub chains: usize,
    /// The closed loops that are tested for overlap before that step gives up.
    pub chain_matches: u32,
    /// How often a chain may run into the rooms that stand before it is matched no more.
    pub chain_strikes: u8,
    /// The odds that a side leaves out the doors that already have an opening.
    pub unopened_doors: f64,

    /// The most door-to-door passages of one menu that are tabulated.
    pub most_passages: usize,
    /// The most rooms that a reach table spans.
    pub table_depth: usize,
    /// The most work to build one table: at first, and for a loop that keeps failing on a kit that has no lattice.
    pub table_work: [usize; 2],
    /// The most cells that the longest stride may span, for a kit to count as lying on a grid.
    pub finest_grid: u32,
    /// The stall after which a loop gets the larger tables.
    pub large_tables_after: u32,
    /// The tries that one attempt to close a loop by table makes for each room.
    pub closing_tries: u32,
    /// The most of those, for each room, that it spends on one beginning.
    pub dive_tries: u32,
    /// How many strides ahead of a door, and in front of the target, a course is measured from.
    pub momentum: [f64; 2],
    /// The least and the greatest share of their mean reach that a course has the remaining rooms span.
    pub course_slack: [f64; 2],
    /// The strides of that reach that are kept back for turning.
    pub spare_strides: f64,
    /// What a door that is nearer than its course counts for, beside one that is as much further.
    pub too_near: f64,
    /// The most strides that chance adds to a miss, so that the rooms that keep best to a course are not the only ones.
    pub course_luck: f64,
    /// The odds that an attempt leaves out the rooms at a kit's rare angles, with which few loops can close: at first,
    /// and in a stall.
    pub common_angles: [f64; 2],
    /// Once a level of loops has begun again, the share of its weight that a fork's room keeps if it is at a rare
    /// angle, and again if it has no door to spare.
    pub awkward_fork: f64,
    /// The share of its weight that a room of the other group has, once a loop may change its pacing to close.
    pub other_group: f64,
    /// How far a door must be able to see for the rooms behind it, in strides for the square root of their number.
    pub view: f64,
    /// The stall up to which every attempt asks for that.
    pub want_space_until: u32,
    /// The most rooms that are tried at one place where a table guides the search.
    pub guided_branching: u32,
    /// How many strides are drawn at one place, and how many of the rooms that stand there the search goes on from.
    pub stride_draws: usize,
    pub branching: u32,

    /// The most rounds of pilot levels that measure which rooms the search loses.
    pub pilot_rounds: u64,
    /// The rooms of one round. A recipe with more in one level has none, as its rooms find others to trade with.
    pub pilot_rooms: usize,
    /// The most work of one round.
    pub pilot_work: u64,

    /// The exits that a side branch tries in each round.
    pub branch_exits: usize,
    /// The rooms that a shortcut aims for from one exit.
    pub rejoin_targets: usize,
    /// The restarts after which the counts and lengths of branches are drawn again, as they may be impossible.
    pub redraw_numbers_after: u64,

    /// The sections of a stream that must be known to fit after one before it is given to the game.
    pub sections_ahead: usize,
    /// How many times its usual work a section may take.
    pub section_work: u64,
    /// It may also take the work of the stream's stall, divided by this.
    pub stall_share: u64,
    /// How often what follows a section may fail before it is drawn again: at first, and once something has fitted.
    pub section_chances: [u32; 2],
    /// How far in front of its door a goal's runway begins, in cells of the index.
    pub runway_start: f64,
    /// How much a runway may widen, from the most cautious. The last is no runway at all.
    pub runway_spreads: [f64; 5],
    /// The stall, in a section's usual work, after which any of those is tried.
    pub any_runway_after: u64,
    /// The same, after which a section is planned anew. Until then it keeps its lengths and types, or short sections
    /// would come more often.
    pub replan_section_after: u64,
    /// The stall after which a section with few forks is steered away from those behind it.
    pub steer_section_after: u32,
}

pub(crate) const PARAMETERS: Parameters = Parameters {
    base_work: 3e6,
    work_per_step: 400.0,
    tangle_patience: 4.0,
    grace: 0.25,

    tries: [12, 6],
    tries_per_dead_end: 4,
    poses: [2, 4],
    thorough_poses: 256,
    trade_window: 32,
    doubt_wish_after: 1,
    substitute_after: [0, 4],
    misfit_substitute_after: 2,
    steered_trade: 0.1,
    ignore_weights_after: 48,
    doubt_pilots_after: 16,

    forecourt: [0.8, 0.35],
    clear_ground: 0.11,
    look_ahead_until: [4, 8],

    move_conflict: [0.5, 0.3],
    conflict_allowance: 3,
    jump_period: [2, 10, 4],
    whole_ear_allowance: 3,
    room_work: 4,
    closing_cost: [180, 50],
    reinvest: [0.3, 1.0],
    redraw_period: [192, 64, 4],
    restart_after: [2048, 64],
    restart_work: [60, 200],
    restart_period: [5, 2],
    untangle_work: 8,
    restart_worth: 2.0,

    steer_after: 4,
    most_steering: 8,
    substitute_steering: 4,
    ease_after: 256,
    long_line: 32,
    spread_forks: 6,
    spread_after: [40.0, 0.5],
    spread_restart: 256,
    look_ahead: 0.15,
    spread_sharpness: 4,
    repelling_rooms: 512,

    early_branches: 0.4,
    stub: 2,
    short_ear: 5,
    closing_rooms: [24, 12],
    closing_sliders: 2,
    easy_reach: 0.6,
    redraw_ear_after: 16,
    ear_draws: [3, 32],
    ear_work: 110,

    most_orders: 4096,
    enclosing_cost: 1.5,
    next_embedding: 0.35,
    lean: 0.85,

    chains: 20,
    chain_matches: 12,
    chain_strikes: 2,
    unopened_doors: 0.95,

    most_passages: 50_000,
    table_depth: 6,
    table_work: [20_000, 150_000],
    finest_grid: 64,
    large_tables_after: 16,
    closing_tries: 7,
    dive_tries: 24,
    momentum: [2.0, 3.0],
    course_slack: [0.4, 0.8],
    spare_strides: 1.2,
    too_near: 0.3,
    course_luck: 0.35,
    common_angles: [0.8, 0.95],
    awkward_fork: 0.05,
    other_group: 0.1,
    view: 0.7,
    want_space_until: 48,
    guided_branching: 6,
    stride_draws: 7,
    branching: 2,

    pilot_rounds: 3,
    pilot_rooms: 3000,
    pilot_work: 150_000,

    branch_exits: 48,
    rejoin_targets: 4,
    redraw_numbers_after: 400,

    sections_ahead: 8,
    section_work: 4,
    stall_share: 32,
    section_chances: [1, 3],
    runway_start: 0.05,
    runway_spreads: [1.0, 0.5, 0.2, 0.0, -1.0],
    any_runway_after: 40,
    replan_section_after: 100,
    steer_section_after: 4,
};
