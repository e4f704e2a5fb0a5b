//! The game, and the two ways to read a strategy guide.

use Outcome::{Draw, Loss, Win};
use Shape::{Paper, Rock, Scissors};

/// What a player shows, and the points for showing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Rock = 1,
    Paper = 2,
    Scissors = 3,
}

/// How a round ends for us, and the points for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Loss = 0,
    Draw = 3,
    Win = 6,
}

impl Shape {
    /// How we fare if we show this shape.
    pub const fn against(self, opponent: Shape) -> Outcome {
        match (self, opponent) {
            (Rock, Scissors) | (Paper, Rock) | (Scissors, Paper) => Win,
            (Rock, Rock) | (Paper, Paper) | (Scissors, Scissors) => Draw,
            _ => Loss,
        }
    }

    /// Our points for showing this shape.
    pub const fn score_against(self, opponent: Shape) -> u64 {
        self as u64 + self.against(opponent) as u64
    }

    /// The shape that ends the round as wanted.
    pub const fn for_outcome(wanted: Outcome, opponent: Shape) -> Shape {
        // `==` on enums is not available at compile time, so compare their points.
        if Rock.against(opponent) as u8 == wanted as u8 {
            Rock
        } else if Paper.against(opponent) as u8 == wanted as u8 {
            Paper
        } else {
            Scissors
        }
    }
}

/// The guide's second column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    X,
    Y,
    Z,
}

/// What we take a [`Hint`] to mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// Part 1: the shape to show.
    AsShape,
    /// Part 2: the outcome to reach.
    AsOutcome,
}

/// One line of the guide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    pub opponent: Shape,
    pub hint: Hint,
}

impl Round {
    /// The shape that the guide has us show.
    pub const fn our_shape(self, reading: Reading) -> Shape {
        match (reading, self.hint) {
            (Reading::AsShape, Hint::X) => Rock,
            (Reading::AsShape, Hint::Y) => Paper,
            (Reading::AsShape, Hint::Z) => Scissors,
            (Reading::AsOutcome, Hint::X) => Shape::for_outcome(Loss, self.opponent),
            (Reading::AsOutcome, Hint::Y) => Shape::for_outcome(Draw, self.opponent),
            (Reading::AsOutcome, Hint::Z) => Shape::for_outcome(Win, self.opponent),
        }
    }

    /// Our points for this round.
    pub const fn score(self, reading: Reading) -> u64 {
        self.our_shape(reading).score_against(self.opponent)
    }
}
