//! Writing a map as a TMX file, with the pictures of its tiles.

use serde_json::Value;

use super::contents::{KINDS, Object, Objects, Tiles};
use super::tmx::{self, LAYERS, METATILES, WALLS, ZONES};
use crate::Result;
use crate::games::lufia2::Lufia2;
use crate::games::lufia2::graphics::Layers;
use crate::games::lufia2::graphics::metatiles::{EDGE, METATILE_MASK};
use crate::games::lufia2::world::ZoneGrid;
use crate::picture::pen::{Pen, Rectangle};
use crate::picture::{Picture, TRANSPARENT};

/// A picture of metatiles has this many across and down, which makes as many as a cell can name.
const METATILES_ACROSS: usize = 32;
const WALLS_ACROSS: usize = 8;
const ZONES_ACROSS: usize = 16;
/// Pixels along a zone's cell.
const ZONE_EDGE: usize = ZoneGrid::CELL * EDGE;

/// Makes Tiled's files of one image's maps. What is on them is read once, for all of them.
pub struct Exporter<'game> {
    game: &'game Lufia2,
    objects: Objects,
}

crate::debug::briefly!(Exporter<'_> { game });

impl<'game> Exporter<'game> {
    /// The exporter of `game`.
    pub fn new(game: &'game Lufia2) -> Self {
        Self { game, objects: Objects::of(game) }
    }

    /// The name and the content of `STEM.tmx`, and then of the pictures that it needs. Maps with the same tiles share those.
    pub fn files(&self, map: u16, stem: &str) -> Result<Vec<(String, Vec<u8>)>> {
        let mut files = vec![(format!("{stem}.tmx"), self.tmx(map)?.into_bytes())];
        match Tiles::of(self.game, map)? {
            Tiles::Layers(_) => {
                let all = Vec::from_iter(0..=METATILE_MASK);
                let metatiles = self.game.paint(map, [METATILES_ACROSS; 2], &[all])?.to_cut_out();
                files.extend([
                    (self.picture_name(map)?, metatiles.to_png()?),
                    (format!("{WALLS}.png"), walls().to_png()?),
                ]);
            }
            tiles => {
                files.push((format!("overworld-{map}.png"), self.game.map_picture(map)?.to_png()?));
                if tiles != Tiles::Fixed {
                    files.push((format!("{ZONES}.png"), zones().to_png()?));
                }
            }
        }
        Ok(files)
    }

    fn picture_name(&self, map: u16) -> Result<String> {
        let ([metatiles, tiles], (palette, first)) = (self.game.tile_sets(map)?, self.game.palette(map)?);
        Ok(format!("tiles-{metatiles}-{tiles}-{:04x}-{first}.png", palette.within_bank()))
    }

    pub(crate) fn tmx(&self, map: u16) -> Result<String> {
        let (tiles, objects) = (Tiles::of(self.game, map)?, self.objects.on(map));
        let keys = Vec::from_iter(objects.iter().map(Object::key)).join(" ");
        let mut properties = vec![
            (tmx::MAP, map.into()),
            (tmx::EXPORTED, tiles.hash_with(objects).into()),
            (tmx::EXPORTED_OBJECTS, keys.into()),
        ];
        let (size, edge, mut body) = match &tiles {
            Tiles::Layers(layers) => {
                properties.push((tmx::SCREEN, hex::encode(&layers.screen).into()));
                properties.push((tmx::PARALLAX, hex::encode(layers.parallax.as_flattened()).into()));
                ([layers.width, layers.height], EDGE, self.town(map, layers)?)
            }
            other => ([ZoneGrid::EDGE; 2], ZONE_EDGE, overworld(map, other)),
        };
        let mut ids = 1..;
        for (layer, kind) in (10..).zip(&KINDS) {
            body += &format!(" <objectgroup id=\"{layer}\" name=\"{}\" color=\"{}\">\n", kind.table, kind.colour);
            body.extend(
                objects
                    .iter()
                    .filter(|object| object.kind.table == kind.table)
                    .zip(&mut ids)
                    .map(|(it, id)| object(it, id)),
            );
            body += " </objectgroup>\n";
        }
        let ([width, height], next_object) = (size, objects.len() + 1);
        Ok(format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" \
             width=\"{width}\" height=\"{height}\" tilewidth=\"{edge}\" tileheight=\"{edge}\" infinite=\"0\" \
             backgroundcolor=\"#000000\" nextlayerid=\"20\" nextobjectid=\"{next_object}\">\n {}\n{body}</map>\n",
            properties_of(properties)
        ))
    }

    fn town(&self, map: u16, layers: &Layers) -> Result<String> {
        let first_wall = usize::from(METATILE_MASK) + 2;
        let mut body = tileset(1, METATILES, &self.picture_name(map)?, METATILES_ACROSS, EDGE);
        body += &tileset(first_wall, WALLS, &format!("{WALLS}.png"), WALLS_ACROSS, EDGE);
        for (id, (name, words)) in (1..).zip(LAYERS.into_iter().zip(&layers.cells)) {
            body += &layer(id, name, 1.0, layers.width, words.iter().map(|word| usize::from(word & METATILE_MASK) + 1));
        }
        let bits =
            layers.cells.get(1).into_iter().flatten().map(|word| usize::from(word >> METATILE_MASK.count_ones()));
        Ok(body + &layer(3, WALLS, 0.6, layers.width, bits.map(|bits| if bits == 0 { 0 } else { first_wall + bits })))
    }
}

fn overworld(map: u16, tiles: &Tiles) -> String {
    let picture = format!(
        " <imagelayer id=\"1\" name=\"picture\" locked=\"1\"><image source=\"overworld-{map}.png\"/></imagelayer>\n"
    );
    let Tiles::Zones(cells) = tiles else { return picture };
    let zones = layer(2, ZONES, 0.5, ZoneGrid::EDGE, cells.iter().map(|&zone| usize::from(zone) + 1));
    tileset(1, ZONES, &format!("{ZONES}.png"), ZONES_ACROSS, ZONE_EDGE) + &picture + &zones
}

fn tileset(first: usize, name: &str, picture: &str, across: usize, edge: usize) -> String {
    let (count, pixels) = (across * across, across * edge);
    format!(
        " <tileset firstgid=\"{first}\" name=\"{name}\" tilewidth=\"{edge}\" tileheight=\"{edge}\" tilecount=\"{count}\" \
         columns=\"{across}\"><image source=\"{picture}\" width=\"{pixels}\" height=\"{pixels}\"/></tileset>\n"
    )
}

fn layer(id: usize, name: &str, opacity: f32, width: usize, gids: impl Iterator<Item = usize>) -> String {
    let gids = Vec::from_iter(gids.map(|gid| gid.to_string()));
    let (height, rows) = (gids.len() / width, Vec::from_iter(gids.chunks(width).map(|row| row.join(","))).join(",\n"));
    format!(
        " <layer id=\"{id}\" name=\"{name}\" width=\"{width}\" height=\"{height}\" opacity=\"{opacity}\">\n  \
         <data encoding=\"csv\">\n{rows}\n</data>\n </layer>\n"
    )
}

fn object(object: &Object, id: usize) -> String {
    let [x, y, width, height] = ["x", "y", "width", "height"]
        .map(|key| object.fields.get(key).and_then(Value::as_u64).unwrap_or(1) * EDGE as u64);
    let own = object.kind.properties.iter().filter_map(|&key| Some((key, object.fields.get(key)?.clone())));
    let properties = properties_of([(object.kind.number, object.number.into())].into_iter().chain(own));
    let name = escaped(&object.label);
    format!(
        "  <object id=\"{id}\" name=\"{name}\" x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\">{properties}</object>\n"
    )
}

fn properties_of<'a>(properties: impl IntoIterator<Item = (&'a str, Value)>) -> String {
    let property = |(name, value): (&str, Value)| match value {
        Value::String(text) => format!("<property name=\"{name}\" value=\"{}\"/>", escaped(&text)),
        number => format!("<property name=\"{name}\" type=\"int\" value=\"{number}\"/>"),
    };
    format!("<properties>{}</properties>", String::from_iter(properties.into_iter().map(property)))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

/// A tile for each value of a cell's six high bits.
fn walls() -> Picture {
    let mut picture = Picture::filled(WALLS_ACROSS * EDGE, WALLS_ACROSS * EDGE, TRANSPARENT);
    for bits in 0..WALLS_ACROSS * WALLS_ACROSS {
        let (left, top) = (bits % WALLS_ACROSS * EDGE, bits / WALLS_ACROSS * EDGE);
        // A wall above, a wall to the left, a room's outline, and a border within a room.
        let signs = [
            ([0, 0, EDGE, 2], [255, 40, 40, 255]),
            ([0, 0, 2, EDGE], [255, 40, 40, 255]),
            ([3, 3, 4, 4], [60, 140, 255, 255]),
            ([3, 10, 4, 4], [60, 230, 120, 255]),
        ];
        for (_, ([x, y, width, height], colour)) in
            signs.into_iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1)
        {
            Pen { picture: &mut picture, colour, size: 1 }.fill(Rectangle {
                left: left + x,
                top: top + y,
                width,
                height,
            });
        }
        let height = Vec::from_iter((bits >= 16).then(|| (bits >> 4).to_string()));
        Pen { picture: &mut picture, colour: [255, 230, 60, 255], size: 1 }.text(&height, left + 9, top + 6);
    }
    picture
}

/// A tile for each zone, with its number.
fn zones() -> Picture {
    let mut picture = Picture::filled(ZONES_ACROSS * ZONE_EDGE, ZONES_ACROSS * ZONE_EDGE, TRANSPARENT);
    for zone in 0..ZONES_ACROSS * ZONES_ACROSS {
        let (left, top) = (zone % ZONES_ACROSS * ZONE_EDGE, zone / ZONES_ACROSS * ZONE_EDGE);
        let [red, green, blue] = [67, 109, 151].map(|step| (zone * step % 200) as u8);
        Pen { picture: &mut picture, colour: [red, green, blue, 255], size: 1 }.fill(Rectangle {
            left,
            top,
            width: ZONE_EDGE,
            height: ZONE_EDGE,
        });
        Pen { picture: &mut picture, colour: [255; 4], size: 2 }.text(&[zone.to_string()], left + 8, top + 24);
    }
    picture
}
