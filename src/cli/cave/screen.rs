//! `watch` on a terminal: the map beside a panel, made to fit the window and redrawn in place.

use anyhow::Result;
use console::{Alignment, Style, Term, measure_text_width, pad_str, style, truncate_str};
use romdelve::games::lufia2::cave::{ChestKind, Floor, Next, Now, Plan, View};
use romdelve::table::Ref;

use super::next;
use crate::cli::output::{self, printable, punctuated, wrapped};

const NARROWEST_PANEL: usize = 36;
const GAP: usize = 2;
/// The columns that the numbers at the left of the large map take.
const RULER_WIDTH: usize = 3;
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
        let notice = match (trouble, view.and_then(|view| view.now.warning.as_deref())) {
            (Some(trouble), _) => wrapped_words(&format!("Waiting: {trouble}"), width),
            (None, Some(warning)) => wrapped_words(&format!("Warning: {warning}"), width),
            (None, None) => Vec::new(),
        };
        let mut lines: Vec<String> = notice.iter().map(|line| style(line).yellow().to_string()).collect();
        if let Some(view) = view {
            lines.extend(lay_out(view, width, height.saturating_sub(notice.len())));
        }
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
        |map: &String| map.lines().count() <= height && map.lines().all(|line| line.len() + NARROWEST_PANEL <= width);
    let large = now.text_map().filter(fits);
    let has_rulers = large.is_some();
    let map = large.or_else(|| now.small_text_map()).unwrap_or_default();
    let player = map.lines().position(|line| line.contains('@')).unwrap_or(0);
    let top = player.saturating_sub(height / 2).min(map.lines().count().saturating_sub(height));
    let mut lines = Vec::new();
    for (row, line) in map.lines().enumerate().skip(top).take(height) {
        let coloured = line.char_indices().map(|(column, mark)| {
            let is_ruler = has_rulers && (row == 0 || column < RULER_WIDTH);
            if is_ruler { Style::new().dim() } else { style_of(now, mark) }.apply_to(mark).to_string()
        });
        lines.push(coloured.collect());
    }
    lines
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
    let mut lines = vec![style(now.heading()).bold().to_string()];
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
        entry(Floor::enemy_label(*index), Ref::line_up(&enemy.lineup) + if enemy.awake { " (awake)" } else { "" })
    });
    let Some(next) = next else { return lines };
    lines.extend(best_plans(next, width).into_iter().chain(enemies).chain(prospects(next, width)));
    lines
}

fn best_plans(next: &Next, width: usize) -> Vec<String> {
    let in_words = |plan: &Plan| format!("Plan ({}): {}", next::rough_percent(plan.chance), plan.advice);
    let advice: Vec<String> = match next.plans.as_deref() {
        None | Some([]) => Vec::from_iter(next.why_no_plan()),
        Some(plans) => plans.iter().take(PLANS_SHOWN).map(in_words).collect(),
    };
    advice.iter().flat_map(|advice| wrapped_words(advice, width)).map(|line| style(line).green().to_string()).collect()
}

/// What the next floor may have, after an empty line.
fn prospects(next: &Next, width: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    lines.extend(wrapped_words(&next.heading(), width).iter().map(|line| style(line).bold().to_string()));
    for (label, mut things) in next::summary(next) {
        things[0].insert_str(0, &format!("{label}: "));
        lines.extend(wrapped(punctuated(&things, ","), width, "  "));
    }
    lines
}

fn wrapped_words(sentence: &str, width: usize) -> Vec<String> {
    wrapped(sentence.split(' '), width.saturating_sub(1), "  ")
}
