//! `watch` on a terminal: the map beside a panel, made to fit the window and redrawn in place.

use anyhow::Result;
use console::{Alignment, Style, Term, measure_text_width, pad_str, style, truncate_str};
use romdelve::games::lufia2::cave::{ChestKind, Floor, Next, Now, View};
use romdelve::table::Ref;

use super::{next, now};
use crate::cli::output::{self, printable};

const NARROWEST_PANEL: usize = 36;
const GAP: usize = 2;
const PLANS_SHOWN: usize = 2;

const CURSOR_HOME: &str = "\x1B[H";
const CLEAR_LINE: &str = "\x1B[K";
const CLEAR_BELOW: &str = "\x1B[J";

pub struct Screen {
    terminal: Term,
    shown: Vec<String>,
}

impl Screen {
    /// `None` unless standard output is a terminal.
    pub fn open() -> Option<Self> {
        let terminal = Term::stdout();
        // On Windows, asking about colours is what turns the escape codes on.
        terminal.features().colors_supported();
        terminal.is_term().then(|| Self { terminal, shown: Vec::new() })
    }

    /// Shows the view under any trouble, unless that is what the window already has.
    pub fn show(&mut self, view: Option<&View>, trouble: Option<&str>) -> Result<()> {
        let (rows, columns) = self.terminal.size();
        // Writing to the last row or column would scroll the window.
        let (height, width) = (usize::from(rows).saturating_sub(1), usize::from(columns).saturating_sub(1));
        let warning = view.and_then(|view| view.now.warning.as_deref());
        let notice =
            trouble.map(|trouble| format!("Waiting: {trouble}")).or(warning.map(|it| format!("Warning: {it}")));
        let notice = notice.iter().flat_map(|notice| wrapped(notice.split(' '), " ", width));
        let mut lines: Vec<String> = notice.map(|line| style(line).yellow().to_string()).collect();
        lines.extend(
            view.into_iter()
                .flat_map(|view| lay_out(view, width, height.saturating_sub(lines.len())))
                .collect::<Vec<_>>(),
        );
        let lines: Vec<String> = lines.iter().take(height).map(|line| truncate_str(line, width, "").into()).collect();
        if lines != self.shown {
            let text: String = lines.iter().map(|line| format!("{line}{CLEAR_LINE}\n")).collect();
            output::print(&format!("{CURSOR_HOME}{text}{CLEAR_BELOW}"))?;
            self.shown = lines;
        }
        Ok(())
    }
}

fn lay_out(view: &View, width: usize, height: usize) -> Vec<String> {
    let map = fitting_map(&view.now, width, height);
    let map_width = map.iter().map(|line| measure_text_width(line) + GAP).max().unwrap_or(0);
    let panel = panel(view, width.saturating_sub(map_width));
    let line = |row: usize| {
        let [map, panel] = [&map, &panel].map(|lines| lines.get(row).map_or("", String::as_str));
        format!("{}{panel}", pad_str(map, map_width, Alignment::Left, None))
    };
    (0..map.len().max(panel.len())).map(line).collect()
}

/// The large map if there is room, or else as much of the small one as fits around the player.
fn fitting_map(now: &Now, width: usize, height: usize) -> Vec<String> {
    let fits =
        |map: &String| map.lines().count() <= height && map.lines().all(|it| it.len() + NARROWEST_PANEL <= width);
    let large = now.text_map().filter(fits);
    let ruler = if large.is_some() { 3 } else { 0 };
    let map = large.or_else(|| now.small_text_map()).unwrap_or_default();
    let player = map.lines().position(|line| line.contains('@')).unwrap_or(0);
    let top = player.saturating_sub(height / 2).min(map.lines().count().saturating_sub(height));
    let colour = |(row, line): (usize, &str)| {
        let is_ruler = |column| ruler > 0 && (row == 0 || column < ruler);
        let styled =
            |(column, mark)| if is_ruler(column) { style(mark).dim() } else { style_of(now, mark).apply_to(mark) };
        line.char_indices().map(|it| styled(it).to_string()).collect()
    };
    map.lines().enumerate().skip(top).take(height).map(colour).collect()
}

/// The colours of the picture's marks.
fn style_of(now: &Now, mark: char) -> Style {
    let chest = now.chests.iter().enumerate().find(|(index, _)| Floor::chest_label(*index) == mark);
    let bold = Style::new().bold();
    match (mark, chest.map(|(_, chest)| chest.kind)) {
        (_, Some(ChestKind::Blue)) => bold.cyan(),
        (_, Some(ChestKind::Iris | ChestKind::Providence)) | ('+', _) => bold.magenta(),
        (_, Some(_)) => bold.yellow(),
        ('@', _) => bold.green().reverse(),
        ('>', _) => bold.reverse(),
        ('A'..='Z', _) => bold.red(),
        ('#', _) => Style::new().dim(),
        _ => Style::new(),
    }
}

/// What matters most comes first, since a low window loses the end.
fn panel(View { now, next, .. }: &View, width: usize) -> Vec<String> {
    let entry = |label: char, text: String| format!("{} {}", style_of(now, label).apply_to(label), printable(&text));
    let mut lines = vec![style(now::heading(now)).bold().to_string()];
    if now.stairs_reachable == Some(false) {
        lines.push("The stairs cannot be reached.".to_owned());
    }
    for (index, chest) in now.chests.iter().enumerate().filter(|(_, chest)| !chest.opened) {
        let kind = if chest.kind == ChestKind::Item { String::new() } else { format!(" ({})", chest.kind) };
        lines.push(entry(Floor::chest_label(index), format!("{}{kind}", chest.name)));
    }
    let mut enemies: Vec<_> = now.enemies.iter().enumerate().filter(|(_, enemy)| !enemy.beaten).collect();
    enemies.sort_by_key(|(_, enemy)| !enemy.awake);
    let enemies = enemies.iter().map(|(index, enemy)| {
        entry(Floor::enemy_label(*index), counted(&enemy.lineup) + if enemy.awake { " (awake)" } else { "" })
    });
    let Some(next) = next else { return lines };
    let (plans, prospects) = below(next, width);
    lines.extend(plans.into_iter().chain(enemies).chain(prospects));
    lines
}

/// The best plans, and what the next floor may have.
fn below(next: &Next, width: usize) -> (Vec<String>, Vec<String>) {
    let advice: Vec<String> = match next.plans.as_deref() {
        None => Vec::new(),
        Some([]) => vec![next::why_no_plan(next)],
        Some(plans) => {
            let best = plans.iter().take(PLANS_SHOWN);
            best.map(|plan| format!("Plan ({}): {}", next::rough_percent(plan.chance), plan.advice)).collect()
        }
    };
    let plans = advice.iter().flat_map(|advice| wrapped(advice.split(' '), " ", width));
    let mut prospects = vec![String::new()];
    prospects.extend(wrapped(next::heading(next).split(' '), " ", width).iter().map(|it| style(it).bold().to_string()));
    for (label, mut things) in next::summary(next) {
        things[0].insert_str(0, &format!("{label}: "));
        prospects.extend(wrapped(things.iter().map(String::as_str), ", ", width));
    }
    (plans.map(|line| style(line).green().to_string()).collect(), prospects)
}

/// A line-up as `2 Bat, Lizard`.
fn counted(lineup: &[Ref]) -> String {
    let mut monsters: Vec<&str> = lineup.iter().map(|monster| monster.name.as_str()).collect();
    monsters.sort_unstable();
    let group =
        |same: &[&str]| if same.len() == 1 { same[0].to_owned() } else { format!("{} {}", same.len(), same[0]) };
    monsters.chunk_by(|a, b| a == b).map(group).collect::<Vec<_>>().join(", ")
}

/// `parts` with `separator` between them, on lines of at most `width`. Later lines are indented.
fn wrapped<'a>(parts: impl Iterator<Item = &'a str>, separator: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for part in parts.map(printable) {
        match lines.last_mut() {
            None => lines.push(part),
            Some(line) if line.len() + separator.len() + part.len() < width => *line += &format!("{separator}{part}"),
            Some(line) => {
                *line += separator.trim_end();
                lines.push(format!("  {part}"));
            }
        }
    }
    lines
}
