//! The forms of the dialect that have no handler. They parse, and are then refused by name.

pub const SIGNATURES: &[&str] = &[
    // Other computers
    "OUT port, value",
    "= IN(port)",
    "INVERSE {ON | OFF}",
    "SLICE IMAGE image [{SEQUENCE | STRIP} sequence] [{FRAME | TILE} [NAMED] frame] [FROM x, y] TO target:name",
    "MUSIC [LOOP] tune {PSG | SJ2} [LOOP]",
    "DEFINE AUDIO TARGET {POKEY | TED | VIC | SN76489 | AY8910 | DAC1}",
    // Tiled files on a disk
    "{TILESET | TILEMAP} path [AS alias] [TO target:name]",
    // The REU
    "{MEMLEN | MEMRESTORE | MEMCONT} value",
    "MEMPOS address, bank",
    "MEMOR address [, expansion, bank]",
    "MEMDEF size [, address [, expansion, bank [, restore [, mode]]]]",
    // Network services
    "DEFINE DOJO [ON] {[VIRTUALIZED] FUJINET | SERIAL}",
    "DEFINE {FUJINET | SERIAL} {HDBDOS | BECKER [PORT] | SERIAL | [ON] SIO}",
    "[DOJO] PING [first [, second]]",
    "[DOJO] {PUT | GET} MESSAGE port, [channel,] message",
    "DOJO PUT port:name, [channel,] message",
    "= [DOJO] CREATE PORT()",
    "= [DOJO] [OPEN] PORT(id)",
    "= [DOJO] PING [(first [, second])]",
    "= [DOJO] {PUT | GET} [MESSAGE] ({argument},+)",
    "= {DOJO PEEK [MESSAGE] | PEEK MESSAGE}(port [, channel])",
    "= [DOJO] ERROR",
    "FUJINET {DEVICE | SET CHANNEL MODE | SET JSON QUERY | LOGIN | PASSWORD} value",
    "FUJINET {CLOSE | PARSE JSON | STATUS}",
    "FUJINET OPEN url, mode, translation",
    "FUJINET WRITE value [AS type:type]",
    "= FUJINET {BYTES | CONNECTED | ERROR | READY | PARSE JSON}",
    "= FUJINET OPEN(url, mode, translation)",
    "= FUJINET {HTTP POST BIN | READ | WRITE | SET CHANNEL MODE}(value [AS type:type])",
    "= FUJINET READ() AS type:type",
    "SERIAL WRITE {value | (value AS type:type) [{LITTLE | BIG} ENDIAN]}",
    "= SERIAL READ {(size) | [()] AS type:type [{LITTLE | BIG} ENDIAN]}",
    "= SERIAL WRITE(value [AS type:type]) [{LITTLE | BIG} ENDIAN]",
];
