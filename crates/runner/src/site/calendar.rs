//! The stars that a year's calendar shows.

use std::collections::BTreeMap;

use super::html::{self, Element};
use crate::base::puzzle::{Day, Year};

/// The stars of each open day. Returns `None` unless this is a whole calendar.
pub fn stars(html: &str, year: Year) -> Option<BTreeMap<Day, usize>> {
    let document = Some(html::parse(html)).filter(Element::is_whole)?;
    if is_perfect(&document) {
        return Some(year.puzzles().map(|puzzle| (puzzle.day, 2)).collect());
    }
    let days: BTreeMap<Day, usize> = document.all("a").into_iter().filter_map(day).collect();
    Some(days).filter(|days| !days.is_empty())
}

fn day(link: &Element) -> Option<(Day, usize)> {
    let mut classes = link.class.split_whitespace();
    let day = classes.find_map(|class| class.strip_prefix("calendar-day")?.parse().ok())?;
    let stars = if has_class(link, "calendar-verycomplete") {
        2
    } else {
        usize::from(has_class(link, "calendar-complete"))
    };
    Some((day, stars))
}

fn is_perfect(element: &Element) -> bool {
    has_class(element, "calendar-perfect") || element.elements().any(is_perfect)
}

fn has_class(element: &Element, name: &str) -> bool {
    element.class.split_whitespace().any(|class| class == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_calendar_is_read_in_any_order_but_not_when_cut_off() {
        let year: Year = "2022".parse().unwrap();
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..50 {
            let open = year.puzzles().take(random.usize(1..=25));
            let mut days: Vec<_> = open.map(|puzzle| (puzzle.day, random.usize(..3))).collect();
            random.shuffle(&mut days);
            let mut page = String::from("<main><pre class=\"calendar\">");
            for (day, stars) in &days {
                let class = ["", " calendar-complete", " calendar-verycomplete"][*stars];
                page += &format!("<a class=\"calendar-day{day}{class}\"><span>{day}</a>\n");
            }
            assert_eq!(stars(&page, year), None);
            page += "</pre></main>";
            assert_eq!(stars(&page, year), Some(days.into_iter().collect()));
        }
        let perfect = stars("<pre class=\"calendar calendar-perfect\"></pre>", year);
        assert_eq!(perfect.unwrap().values().sum::<usize>(), 50);
    }
}
