//! Reading a TMX file as Tiled saves it, and refusing what the game cannot hold.

use std::io::Read;

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};
use roxmltree::{Document, Node, ParsingOptions};
use ruzstd::decoding::StreamingDecoder;
use serde_json::{Map, Value};

use super::FILE_LIMIT;
use super::contents::{KINDS, Kind, Object, Tiles};
use crate::diagnostic::quoted;
use crate::games::lufia2::graphics::Layers;
use crate::games::lufia2::graphics::metatiles::{EDGE, METATILE_MASK};
use crate::games::lufia2::world::ZoneGrid;
use crate::io::input;

// The names of the map's properties.
pub(super) const MAP: &str = "map";
pub(super) const EXPORTED: &str = "exported";
pub(super) const EXPORTED_OBJECTS: &str = "exported_objects";
pub(super) const SCREEN: &str = "screen";
pub(super) const PARALLAX: &str = "parallax";

// The names of the tilesets and of the layers.
pub(super) const METATILES: &str = "metatiles";
pub(super) const WALLS: &str = "walls";
pub(super) const ZONES: &str = "zones";
pub(super) const LAYERS: [&str; 2] = ["ground", "top"];

/// A gid's highest bits flip and turn its tile.
const FLIPS: u32 = 0xF000_0000;
/// A layer that is an author's own has this before its name.
const REMARK: char = '#';
const MOST_NODES: u32 = 400_000;
/// The XML parser calls itself for each level.
const DEEPEST: usize = 64;
const MOST_OBJECTS: usize = 1000;

pub(super) struct Tmx {
    pub map: u16,
    /// The hash of the map that was exported, and the keys of the objects that it had.
    pub exported: String,
    pub exported_objects: Vec<String>,
    pub tiles: Tiles,
    pub objects: Vec<Object>,
    /// The tables for which it has a layer.
    pub kinds: Vec<&'static str>,
}

/// `old` gives the tiles that a map has in the image, which say what kind of map it is.
pub(super) fn read(file: &[u8], old: &dyn Fn(u16) -> Result<Tiles, String>) -> Result<Tmx, String> {
    input::check_size(file.len() as u64, FILE_LIMIT).map_err(|error| error.to_string())?;
    let text = input::text(file).map_err(|error| error.to_string())?;
    check_depth(&text)?;
    let options = ParsingOptions { nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    let document =
        Document::parse_with_options(&text, options).map_err(|error| format!("this is no map of Tiled's: {error}"))?;
    let root = document.root_element();
    let properties = properties_of(root);
    let text_of = |name: &str| properties.get(name).and_then(Value::as_str).unwrap_or_default();
    let map = properties.get(MAP).and_then(|map| map.as_u64()?.try_into().ok()).filter(|_| root.has_tag_name("map"));
    let map = map.ok_or("it lacks the property `map`, which says which map it is; start from the file that `romdelve map` writes for Tiled")?;
    if root.attribute("infinite") == Some("1") || root.attribute("orientation") != Some("orthogonal") {
        return Err("the game's maps are orthogonal and not infinite; set that in the map's properties".to_owned());
    }
    let grid = Grid::of(root)?;
    let tiles = match old(map)? {
        Tiles::Layers(old) => Tiles::Layers(grid.town(&old, [SCREEN, PARALLAX].map(text_of))?),
        Tiles::Zones(_) => Tiles::Zones(grid.zones()?),
        Tiles::Fixed if grid.layers.is_empty() => Tiles::Fixed,
        Tiles::Fixed => return Err("an overworld's tiles cannot be changed; remove the layer of tiles".to_owned()),
    };
    let (mut objects, mut kinds) = (Vec::new(), Vec::new());
    for group in layers_of(root, "objectgroup")? {
        let name = group.attribute("name").unwrap_or_default();
        let Some(kind) = KINDS.iter().find(|kind| kind.table.eq_ignore_ascii_case(name.trim())) else {
            return Err(format!(
                "the game has no layer {}; move its objects to one of the others, or put {REMARK} before its name",
                quoted(name)
            ));
        };
        kinds.push(kind.table);
        for node in group.children().filter(|node| node.has_tag_name("object")) {
            objects.push(object(node, kind).map_err(|problem| {
                format!("object {} of the layer {name}: {problem}", node.attribute("id").unwrap_or("?"))
            })?);
        }
    }
    if objects.len() > MOST_OBJECTS {
        return Err(format!("it has {} objects, and the limit is {MOST_OBJECTS}", objects.len()));
    }
    // A copy has the number of its original, and a later id.
    objects.sort_by_key(|object| object.id);
    for index in 0..objects.len() {
        if objects[..index].iter().any(|earlier| earlier.is(&objects[index])) {
            objects[index].number = None;
        }
    }
    let exported_objects = text_of(EXPORTED_OBJECTS).split_whitespace().map(str::to_owned).collect();
    Ok(Tmx { map, exported: text_of(EXPORTED).to_owned(), exported_objects, tiles, objects, kinds })
}

fn check_depth(text: &str) -> Result<(), String> {
    let mut depth = 0_usize;
    // A comment could hold what looks like an element's end. Tiled writes none.
    let hides_a_tag = |start: &str, end: &str| {
        text.split(start)
            .skip(1)
            .any(|rest| rest.split(end).next().is_some_and(|inner| inner.contains("</")) || !rest.contains(end))
    };
    if hides_a_tag("<!--", "-->") || hides_a_tag("<![CDATA[", "]]>") || hides_a_tag("<?", "?>") {
        return Err("it has elements within a comment; save it again from Tiled".to_owned());
    }
    for tag in text.split('<').skip(1).filter(|tag| !tag.starts_with(['?', '!'])) {
        let mut quote = None;
        let is_end = |letter: char| {
            quote =
                if quote == Some(letter) { None } else { quote.or(Some(letter).filter(|it| ['"', '\''].contains(it))) };
            quote.is_none() && letter == '>'
        };
        let is_empty = tag.find(is_end).is_some_and(|end| tag[..end].ends_with('/'));
        depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { depth + usize::from(!is_empty) };
        if depth > DEEPEST {
            return Err(format!("its elements nest more than {DEEPEST} deep"));
        }
    }
    Ok(())
}

/// The layers with this tag, in any groups, apart from the author's own.
fn layers_of<'a>(root: Node<'a, 'a>, tag: &str) -> Result<Vec<Node<'a, 'a>>, String> {
    let is_remark = |node: Node| node.attribute("name").is_some_and(|name| name.starts_with(REMARK));
    let is_layer = |node: &Node| {
        node.has_tag_name(tag)
            && node.ancestors().skip(1).all(|outer| outer.is_root() || outer.has_tag_name("group") || outer == root)
    };
    let layers = Vec::from_iter(root.descendants().filter(is_layer).filter(|node| !node.ancestors().any(is_remark)));
    let is_shifted =
        |node: Node| ["offsetx", "offsety"].iter().any(|&name| number(node, name).is_ok_and(|offset| offset != 0.0));
    match layers.iter().find(|layer| layer.ancestors().any(is_shifted)) {
        Some(layer) => Err(format!(
            "the layer {} has an offset, which the game cannot hold; set it to 0",
            quoted(layer.attribute("name").unwrap_or_default())
        )),
        None => Ok(layers),
    }
}

/// An attribute that is left out is 0.
fn number(node: Node, name: &str) -> Result<f64, String> {
    let parsed = node
        .attribute(name)
        .map_or(Some(0.0), |text| text.trim().parse().ok().filter(|number: &f64| number.is_finite()));
    parsed.ok_or_else(|| format!("its {name} is no number"))
}

fn properties_of(node: Node) -> Map<String, Value> {
    let properties = node.children().filter(|child| child.has_tag_name("properties")).flat_map(|list| list.children());
    let property = |node: Node| {
        let text = node.attribute("value").or(node.text()).unwrap_or_default();
        let is_number = node.attribute("type") == Some("int") || node.attribute("name") == Some(MAP);
        Some((
            node.attribute("name")?.trim().to_lowercase(),
            text.parse::<i64>().ok().filter(|_| is_number).map_or(text.into(), Value::from),
        ))
    };
    properties.filter_map(property).collect()
}

fn object(node: Node, kind: &'static Kind) -> Result<Object, String> {
    let [x, mut y, width, height, rotation, id] =
        ["x", "y", "width", "height", "rotation", "id"].map(|name| number(node, name));
    let (x, width, height) = (x?, width?, height?);
    if rotation? != 0.0
        || node.children().any(|child| ["polygon", "polyline", "ellipse"].contains(&child.tag_name().name()))
    {
        return Err("the game has only upright rectangles".to_owned());
    }
    // An object that shows a tile hangs by its bottom edge.
    if node.has_attribute("gid") {
        y = y.map(|y| y - height);
    }
    let (y, edge) = (y?, EDGE as f64);
    let mut fields = properties_of(node);
    let given = fields.shift_remove(kind.number).filter(|number| number != "");
    let number = given.map(|number| {
        number.as_u64().or_else(|| number.as_str()?.trim().parse().ok()).and_then(|number| u8::try_from(number).ok())
    });
    let number = number
        .map(|number| number.ok_or(format!("its {} must be from 0 to 255, or left out", kind.number)))
        .transpose()?;
    let place = if kind.has_area && width > 0.0 && height > 0.0 {
        let [x, y, width, height] = [x, y, width, height].map(|pixels| (pixels / edge).round());
        vec![x, y, width.max(1.0), height.max(1.0)]
    } else {
        vec![((x + width / 2.0) / edge).floor(), ((y + height / 2.0) / edge).floor()]
    };
    fields.extend(
        ["x", "y", "width", "height"]
            .into_iter()
            .zip(place)
            .map(|(key, tiles)| (key.to_owned(), (tiles as i64).into())),
    );
    Ok(Object { kind, number, fields, label: String::new(), id: id? as u32 })
}

/// The layers of tiles.
struct Grid<'a> {
    width: usize,
    height: usize,
    /// Each one's first gid and name, in rising order.
    tilesets: Vec<(u32, &'a str)>,
    layers: Vec<Node<'a, 'a>>,
}

impl<'a> Grid<'a> {
    fn of(root: Node<'a, 'a>) -> Result<Self, String> {
        let [width, height] = [number(root, "width")? as usize, number(root, "height")? as usize];
        if ![width, height].iter().all(|side| (1..=usize::from(u8::MAX)).contains(side)) {
            return Err(format!("it has {width} x {height} tiles, and a side holds from 1 to 255"));
        }
        let tileset = |node: Node<'a, 'a>| {
            // One that has been moved to a file of its own goes by that file's name.
            let name = node
                .attribute("name")
                .or_else(|| node.attribute("source")?.rsplit(['/', '\\']).next()?.strip_suffix(".tsx"));
            Ok((number(node, "firstgid")? as u32, name.unwrap_or_default()))
        };
        let mut tilesets = root
            .children()
            .filter(|node| node.has_tag_name("tileset"))
            .map(tileset)
            .collect::<Result<Vec<_>, String>>()?;
        tilesets.sort_unstable();
        Ok(Self { width, height, tilesets, layers: layers_of(root, "layer")? })
    }

    fn town(&self, old: &Layers, [screen, parallax]: [&str; 2]) -> Result<Layers, String> {
        let ([ground, top, walls], 2) = (&self.layers[..], old.cells.len()) else {
            return Err(format!(
                "it has {} layers of tiles, and the game has three: ground, top and {WALLS}; put {REMARK} before the name of one of your own",
                self.layers.len()
            ));
        };
        let mut cells =
            vec![self.cells(*ground, METATILES, METATILE_MASK)?, self.cells(*top, METATILES, METATILE_MASK)?];
        let shift = METATILE_MASK.count_ones();
        cells[1]
            .iter_mut()
            .zip(self.cells(*walls, WALLS, u16::MAX >> shift)?)
            .for_each(|(word, bits)| *word |= bits << shift);
        let bytes = |name: &str, text: &str, old: &[u8]| match hex::decode(text.trim()) {
            _ if text.is_empty() => Ok(old.to_vec()),
            Ok(bytes) if bytes.len() == old.len() => Ok(bytes),
            _ => Err(format!("its property {name} must have {} hex digits", 2 * old.len())),
        };
        let parallax = bytes(PARALLAX, parallax, old.parallax.as_flattened())?.as_chunks().0.to_vec();
        Ok(Layers {
            screen: bytes(SCREEN, screen, &old.screen)?,
            parallax,
            width: self.width,
            height: self.height,
            cells,
        })
    }

    fn zones(&self) -> Result<Vec<u8>, String> {
        match self.layers[..] {
            [zones] if [self.width, self.height] == [ZoneGrid::EDGE; 2] => {
                Ok(self.cells(zones, ZONES, u8::MAX.into())?.into_iter().map(|zone| zone as u8).collect())
            }
            _ => Err(format!("the overworld has one layer of tiles, {ZONES}, and cannot be resized")),
        }
    }

    /// Each cell's place in the `tileset`. An empty cell counts as the first.
    fn cells(&self, layer: Node, tileset: &str, highest: u16) -> Result<Vec<u16>, String> {
        let name = quoted(layer.attribute("name").unwrap_or_default());
        let count = self.width * self.height;
        let gids = gids(layer, count).ok_or_else(|| {
            format!("the layer {name} cannot be read; in the map's properties, set the tile layer format to CSV")
        })?;
        if gids.len() != count {
            return Err(format!("the layer {name} does not have the map's {} x {} cells", self.width, self.height));
        }
        let cell = |(index, gid): (usize, u32)| {
            let own = self.tilesets.iter().rfind(|&&(first, _)| first <= gid).filter(|(_, name)| *name == tileset);
            let problem = match own.and_then(|&(first, _)| u16::try_from(gid - first).ok()) {
                _ if gid == 0 => return Ok(0),
                _ if gid & FLIPS != 0 => {
                    "the tile is flipped or turned, which the game cannot do; paint it again as it is".to_owned()
                }
                Some(tile) if tile <= highest => return Ok(tile),
                _ => format!("the tile is not one of the tileset {tileset}; paint that cell again"),
            };
            Err(format!("layer {name}, at {},{}: {problem}", index % self.width, index / self.width))
        };
        gids.into_iter().enumerate().map(cell).collect()
    }
}

/// A layer's data in any of Tiled's encodings. Little more than `count` cells are unpacked.
fn gids(layer: Node, count: usize) -> Option<Vec<u32>> {
    let data = layer.children().find(|node| node.has_tag_name("data"))?;
    let text = data.text().unwrap_or_default().trim();
    match data.attribute("encoding") {
        Some("csv") => text.split(',').map(|gid| gid.trim().parse().ok()).collect(),
        None => data
            .children()
            .filter(Node::is_element)
            .map(|tile| tile.attribute("gid").map_or(Some(0), |gid| gid.parse().ok()))
            .collect(),
        Some(_) => {
            let packed = base64::engine::general_purpose::STANDARD.decode(text).ok()?;
            let stream: Box<dyn Read> = match data.attribute("compression").unwrap_or_default() {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(GzDecoder::new(&packed[..])),
                "zstd" => Box::new(StreamingDecoder::new(&packed[..]).ok()?),
                _ => return None,
            };
            let mut bytes = Vec::new();
            stream.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).ok()?;
            Some(bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect())
        }
    }
}
