//! Which rows and columns of a board a figure shows.

use itertools::Itertools;

/// How far a horse's jumps reach along one axis.
const JUMP: i64 = 2;
/// Lines shown where each count takes a solver's run.
const MOST_COSTLY_LINES: usize = 12;

/// The room that a figure has.
#[derive(Clone, Copy)]
pub struct Viewport {
    /// The most rows, and the most columns.
    pub(super) lines: usize,
    /// The most columns that text may take, or the most pixels for a picture's squares.
    pub(super) width: usize,
    pub(super) is_picture: bool,
}

impl Viewport {
    pub const SCREEN: Viewport = Viewport { lines: 32, width: 80, is_picture: false };
    /// Leaves the rest of a finding on the screen.
    pub const SCREEN_INSET: Viewport = Viewport { lines: 12, width: 67, ..Viewport::SCREEN };
    pub const PICTURE: Viewport = Viewport { lines: 32, width: 3000, is_picture: true };
    /// Still legible when scaled down to a phone's width.
    pub const PAGE_INSET: Viewport = Viewport { lines: 11, width: 530, ..Viewport::PICTURE };

    pub(super) fn narrowed(self) -> Viewport {
        Viewport { lines: self.lines.min(MOST_COSTLY_LINES), ..self }
    }
}

/// One place along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Line(i64),
    /// Lines left out, from this one on. They are all on the board, or all off it.
    Gap(i64),
}

/// The rows, or the columns, that are shown.
pub struct Axis {
    side: i64,
    /// The most wanted first.
    wanted: Vec<i64>,
    /// How many of them no lack of room may drop.
    essential: usize,
}

impl Axis {
    pub fn new(side: u32, focus: Option<u32>, horse: Option<u32>, most: usize) -> Axis {
        let (side, focus, horse) = (i64::from(side), focus.map(i64::from), horse.map(i64::from));
        let anchors: Vec<i64> = [focus, Some(side - 1), Some(0)].into_iter().flatten().collect();
        let mut axis = Axis { side, wanted: Vec::new(), essential: 0 };
        axis.want(anchors.iter().copied().chain(horse), most);
        axis.essential = axis.wanted.len();
        // A count is the sum of those above and to the left, so those come first.
        let around = |distance: i64| {
            let lines = anchors.iter().flat_map(move |at| [at - distance, at + distance]);
            lines.filter(|line| (0..side).contains(line))
        };
        axis.want(around(1).take(1), most);
        axis.want(horse.into_iter().flat_map(|at| [at - 1, at + 1, at - JUMP, at + JUMP]), most);
        axis.want((1..=most as i64).flat_map(around), most);
        // A short way from the board to the horse is clearer drawn than left out.
        let to_horse = side..horse.map_or(0, |at| at - JUMP);
        if to_horse.end - to_horse.start <= JUMP {
            axis.want(to_horse, most);
        }
        axis
    }

    fn want(&mut self, lines: impl Iterator<Item = i64>, most: usize) {
        for line in lines {
            if self.wanted.len() < most && !self.wanted.contains(&line) {
                self.wanted.push(line);
            }
        }
    }

    /// Returns false where only the essential lines are left.
    pub fn drop_least_wanted(&mut self) -> bool {
        self.wanted.len() > self.essential && self.wanted.pop().is_some()
    }

    /// In order.
    pub fn lines(&self) -> impl Iterator<Item = i64> + Clone + use<> {
        self.wanted.iter().copied().sorted()
    }

    pub fn slots(&self) -> Vec<Slot> {
        let gaps = self.lines().tuple_windows().filter(|(line, next)| line + 1 < *next);
        let slots = self.lines().map(Slot::Line).chain(gaps.map(|(line, _)| Slot::Gap(line + 1)));
        slots.sorted_by_key(|&(Slot::Line(line) | Slot::Gap(line))| line).collect()
    }

    pub fn last_on_board(&self) -> i64 {
        self.side - 1
    }

    pub fn is_on_board(&self, line: i64) -> bool {
        (0..self.side).contains(&line)
    }

    pub fn on_board(&self) -> Vec<u32> {
        self.lines().filter(|&line| self.is_on_board(line)).map(|line| line as u32).collect()
    }
}
