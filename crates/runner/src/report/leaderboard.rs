//! The tables of a private leaderboard.

use std::cmp::Reverse;

use console::style;

use crate::base::puzzle::{DAY, Day, HOUR, Part, Puzzle, UnixTime, Year};
use crate::base::table::{Column, Table};
use crate::site::{Board, Member};

/// Each member's rank, score and stars, for the days that are open at `now`.
pub fn standings(board: &Board, year: Year, now: UnixTime) -> String {
    let mut table = Table::new([
        Column::right("Rank"),
        Column::right("Score"),
        Column::left("Stars"),
        Column::left("Name"),
    ]);
    for (rank, member) in ranked(board, |member| Reverse(member.local_score)) {
        let open = year.puzzles().filter(|puzzle| puzzle.opens_at() <= now);
        table.row([
            rank.to_string(),
            member.local_score.to_string(),
            open.map(|puzzle| star(member, puzzle.day)).collect(),
            member.name(),
        ]);
    }
    table.for_terminal()
}

/// Each member's times for one puzzle, counted from its unlock.
pub fn times(board: &Board, puzzle: Puzzle) -> String {
    let mut table = Table::new([
        Column::right("Rank"),
        Column::right("Part 1"),
        Column::right("Part 2"),
        Column::right("Gap"),
        Column::left("Name"),
    ]);
    let solved_at = |member: &Member| Part::BOTH.map(|part| member.solved_at(puzzle.day, part));
    let finish = |member: &Member| {
        let [first, second] = solved_at(member).map(|time| time.unwrap_or(UnixTime::MAX));
        (second, first)
    };
    let between = |start: Option<UnixTime>, end: Option<UnixTime>| {
        start
            .zip(end)
            .map_or("-".into(), |(start, end)| clock(end.saturating_sub(start)))
    };
    for (rank, member) in ranked(board, finish) {
        let [first, second] = solved_at(member);
        table.row([
            first.map_or("-".into(), |_| rank.to_string()),
            between(Some(puzzle.opens_at()), first),
            between(Some(puzzle.opens_at()), second),
            between(first, second),
            member.name(),
        ]);
    }
    table.for_terminal()
}

/// The members with their ranks, the lowest key first. Those with equal keys share a rank.
fn ranked<K: Ord>(board: &Board, key: impl Fn(&Member) -> K) -> Vec<(usize, &Member)> {
    let mut members: Vec<&Member> = board.members.values().collect();
    members.sort_by_key(|member| (key(member), member.last_star_ts));
    let rank = |member| 1 + members.partition_point(|other| key(other) < key(member));
    members
        .iter()
        .map(|&member| (rank(member), member))
        .collect()
}

fn star(member: &Member, day: Day) -> String {
    let mark = match Part::BOTH.map(|part| member.solved_at(day, part)) {
        [_, Some(_)] => style('*').yellow().bold(),
        [Some(_), None] => style('+').cyan(),
        [None, None] => style('.').dim(),
    };
    mark.to_string()
}

/// A time as `01:02:03`, or as `2d 01:02:03`.
fn clock(seconds: u64) -> String {
    let time = format!(
        "{:02}:{:02}:{:02}",
        seconds % DAY / HOUR,
        seconds / 60 % 60,
        seconds % 60
    );
    match seconds / DAY {
        0 => time,
        days => format!("{days}d {time}"),
    }
}
