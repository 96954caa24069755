-- Each way to get each item. `row` is an id in the table that `way` stands for, and `place` is a map, a monster or a
-- character. The equipment in the cave's red chests is in no list: see `romdelve show`.
CREATE VIEW "item_sources" ("item_id", "item_name", "way", "row", "place") AS
SELECT wares.ref_id, wares.ref_name, 'shop', wares.id, shops_maps.ref_name
    FROM (SELECT * FROM shops_items UNION ALL SELECT * FROM shops_weapons UNION ALL SELECT * FROM shops_armor
        UNION ALL SELECT * FROM shops_coin_items) AS wares
    JOIN shops ON shops.id = wares.id LEFT JOIN shops_maps ON shops_maps.id = wares.id WHERE shops.maps_count IS NOT 0
UNION ALL SELECT item_id, item_name, 'chest', chests.id, maps.label FROM chests JOIN maps ON maps.id = chests.map
UNION ALL SELECT item_id, item_name, 'gift', gifts.id, maps.label FROM gifts JOIN maps ON maps.id = gifts.map_id
UNION ALL SELECT drop_item_id, drop_item_name, 'drop', id, name FROM monsters WHERE drop_rate > 0
UNION ALL SELECT item_id, item_name, 'cave: blue chest', id, NULL FROM cave_blue_chests
UNION ALL SELECT item_id, item_name, 'cave: Iris treasure', id, NULL FROM cave_iris_treasures
UNION ALL SELECT item_id, item_name, 'cave: restorative', id, NULL FROM cave_restoratives
UNION ALL SELECT item_id, item_name, 'cave: consumable', id, NULL FROM cave_consumables
UNION ALL SELECT item_id, item_name, 'new game', id, NULL FROM new_game_inventory
UNION ALL SELECT ref_id, ref_name, 'worn at first', id, name
    FROM starting_characters_equipment JOIN starting_characters USING (id) WHERE ref_id > 0;
