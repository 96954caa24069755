//! Whole battles: their odds, the commands that win, and a hack's curve.

use romdelve::games::lufia2::battle::{Battle, BattleFile, Crash, Curve, Step, Trials};
use romdelve::games::lufia2::cave::{BatterySave, RamDump};
use romdelve::games::lufia2::tables::{BossFormation, StartingCharacter};
use romdelve::table::Ref;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::opened::Opened;
use crate::{Result, json, report_progress};

/// Who fights. The party is that of the state, or else of the save, or else of the file.
#[wasm_bindgen]
pub struct Fighters {
    file: BattleFile,
    state: Option<RamDump>,
    save: Option<BatterySave>,
    slot: Option<u8>,
    against: Option<String>,
}

#[wasm_bindgen]
impl Fighters {
    /// Reads the files that are given.
    #[wasm_bindgen(constructor)]
    pub fn new(
        file: Option<Vec<u8>>,
        state: Option<Vec<u8>>,
        save: Option<Vec<u8>>,
        slot: Option<u8>,
        against: Option<String>,
    ) -> Result<Self> {
        Ok(Self {
            file: file.as_deref().map(BattleFile::from_bytes).transpose()?.unwrap_or_default(),
            state: state.map(RamDump::from_bytes).transpose()?,
            save: save.map(BatterySave::from_bytes).transpose()?,
            slot,
            against,
        })
    }
}

#[wasm_bindgen]
impl Opened {
    /// What a party can be put together from, beyond the guide's items and spells, and the bosses.
    #[wasm_bindgen(js_name = battleChoices)]
    pub fn battle_choices(&self) -> Result<String> {
        let game = self.lufia2()?;
        let boss = |row: &BossFormation| json!({"id": row.id, "monsters": Vec::from_iter(row.slots.iter().flatten())});
        // The last slot holds a tool for the field.
        let character = |row: &StartingCharacter| json!({"id": row.id, "name": row.name, "level": row.level, "equipment": row.equipment[..6], "spells": row.spells});
        let capsules = game.capsule_monsters()?;
        json(&json!({
            "characters": Vec::from_iter(game.starting_characters()?.iter().map(character)),
            "capsules": Vec::from_iter(capsules.iter().map(|row| Ref::new(row.id, &*row.name))),
            "bosses": Vec::from_iter(game.boss_formations()?.iter().map(boss)),
        }))
    }

    /// Checks the fighters, and says whether they have foes, and whether their battle is going on.
    #[wasm_bindgen(js_name = outlineBattle)]
    pub fn outline_battle(&self, fighters: Fighters) -> Result<String> {
        let battle = self.battle(fighters)?;
        json(&json!({"has_foes": battle.has_foes(), "is_at_menu": battle.is_at_menu()}))
    }

    /// What comes of so many battles.
    #[wasm_bindgen(js_name = battleOdds)]
    pub fn battle_odds(&self, fighters: Fighters, runs: u32) -> Result<String> {
        let odds = self.battle(fighters)?.odds(&trials().with_runs(runs.into()))?;
        let remarks = [odds.warnings(), Vec::from_iter(odds.why_slow())].concat();
        json(&json!({"article": odds.to_article(), "remarks": remarks, "data": odds}))
    }

    /// The commands that reach the `goal`, which is `win`, `drop` or `unhurt`.
    #[wasm_bindgen(js_name = battlePlan)]
    pub fn battle_plan(&self, fighters: Fighters, goal: &str) -> Result<String> {
        let plan = self.battle(fighters)?.plan(serde_json::from_value(goal.into())?, &trials())?;
        let steps = plan.steps_to_follow().iter();
        json(&json!({
            "heading": plan.heading(),
            "verdict": plan.verdict(),
            "steps": Vec::from_iter(steps.map(|step| json!({"heading": step.heading(), "commands": step.commands}))),
            "menu": Step::MENU,
            "remarks": Vec::from_iter(plan.crashes.iter().map(Crash::to_string)),
            "data": plan,
        }))
    }

    /// The level that the file's party needs on each floor and for each boss, beside the unchanged game.
    #[wasm_bindgen(js_name = battleCurve)]
    pub fn battle_curve(&self, fighters: Fighters, runs: u32) -> Result<String> {
        let curve =
            Curve::of(self.lufia2()?, self.compared_with(), &fighters.file, &[], &trials().with_runs(runs.into()))?;
        json(&json!({
            "heading": curve.heading(),
            "jumps": Vec::from_iter(curve.rows.iter().map(|row| row.jump())),
            "chart": curve.chart().to_png()?,
            "remarks": Vec::from_iter(curve.crashes.iter().map(Crash::to_string)),
            "data": curve,
        }))
    }
}

impl Opened {
    fn battle(&self, Fighters { file, state, save, slot, against }: Fighters) -> Result<Battle<'_>> {
        let game = self.lufia2()?;
        let battle = match (state, save) {
            (Some(ram), _) => Battle::from_ram(game, &ram, &file),
            (_, Some(save)) => Battle::from_save(game, &save, slot, &file),
            _ => Battle::new(game, &file),
        }?;
        Ok(if let Some(foes) = against { battle.against(&foes)?.without_the_floor() } else { battle })
    }
}

fn trials() -> Trials<'static> {
    Trials::default().with_threads(1).with_progress(|done, all| report_progress(done as f64, all as f64))
}
