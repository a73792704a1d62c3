use super::*;

const SEI: u8 = 0x78;
const RTS: u8 = 0x60;
const ENTRY: u16 = 2061;
const CHROUT: u16 = 0xFFD2;

fn absolute(opcode: u8, address: u16) -> Vec<u8> {
    [&[opcode][..], &address.to_le_bytes()].concat()
}

fn jsr(address: u16) -> Vec<u8> {
    absolute(0x20, address)
}

fn store_a(address: u16) -> Vec<u8> {
    absolute(0x8D, address)
}

fn copy(from: u16, to: u16) -> Vec<u8> {
    [absolute(0xAD, from), store_a(to)].concat()
}

fn load_axy(a: u8, x: u8, y: u8) -> Vec<u8> {
    vec![0xA9, a, 0xA2, x, 0xA0, y]
}

/// A machine about to run the code and return to BASIC.
fn start_on(setup: Setup, code: &[Vec<u8>]) -> Machine {
    let prg = [
        &b"\x01\x08\x0b\x08\x0a\x00\x9e2061\0\0\0"[..],
        &code.concat(),
        &[RTS],
    ]
    .concat();
    Machine::with_setup(&prg, setup).unwrap()
}

fn start(code: &[Vec<u8>]) -> Machine {
    start_on(Setup::default(), code)
}

fn poke_all(c64: &mut Machine, start: u16, bytes: &[u8]) {
    for (address, &byte) in (start..).zip(bytes) {
        c64.poke(address, byte);
    }
}

/// Makes sprites 0 and 1 solid blocks, white and red, at the given places in the window.
fn show_two_sprites(c64: &mut Machine, places: [(u8, u8); 2]) {
    poke_all(c64, 0x2000, &[0xFF; 63]);
    poke_all(c64, 0x7F8, &[0x80, 0x80]);
    poke_all(
        c64,
        0xD000,
        places.map(|(x, y)| [x + 24, y + 50]).as_flattened(),
    );
    c64.poke(0xD015, 3);
}

#[test]
fn the_port_chooses_what_is_read_and_writes_reach_the_ram_under_a_rom() {
    let mut c64 = start(&[]);
    for (banking, value) in [(0x34, 1), (0x37, 2)] {
        c64.poke(1, banking);
        c64.poke(0xD020, value);
        c64.poke(0xFFFF, value);
    }
    let mut seen = |banking| {
        c64.poke(1, banking);
        [c64.peek(0xD020), c64.peek(0xFFFF)]
    };
    assert_eq!(seen(0x37), [0xF2, 0xFF]);
    assert_eq!(seen(0x35), [0xF2, 2]);
    assert_eq!(seen(0x34), [1, 2]);
    assert_eq!(seen(0x33), [font::character_rom()[0x20], 0xFF]);
}

#[test]
fn ram_starts_as_garbage_that_depends_on_the_seed() {
    let ram = |garbage_seed| {
        start_on(
            Setup {
                garbage_seed,
                ..Setup::default()
            },
            &[],
        )
        .ram()[0xC000..0xC100]
            .to_vec()
    };
    assert_eq!(ram(1), ram(1));
    assert_ne!(ram(1), ram(2));
}

#[test]
fn the_timer_interrupts_sixty_times_a_second_on_both_standards() {
    for standard in [Standard::Pal, Standard::Ntsc] {
        let mut c64 = start_on(
            Setup {
                standard,
                ..Setup::default()
            },
            &[],
        );
        c64.run_cycles(2 * standard.cycles_per_second() + 1000)
            .unwrap();
        assert_eq!(c64.peek(0xA2), 120);
        assert_eq!(
            [c64.peek(0xDC09), c64.peek(0xDC08)],
            [2, 0],
            "the time of day"
        );
    }
}

#[test]
fn bad_lines_and_sprites_take_cycles_from_the_processor() {
    let cycles_left = |control, sprites| {
        let mut c64 = start(&[vec![SEI], absolute(JMP, ENTRY + 1)]);
        show_two_sprites(&mut c64, [(0, 20), (0, 20)]);
        c64.poke(0xD015, sprites);
        c64.poke(0xD011, control);
        let mut jumps = 0_u64;
        while c64.frame() < 3 {
            c64.step().unwrap();
            jumps += 1;
        }
        jumps - 1
    };
    assert_eq!(cycles_left(0x0B, 0), 19_656);
    assert_eq!(cycles_left(0x1B, 0), 19_656 - 25 * 43);
    assert_eq!(cycles_left(0x0B, 3), 19_656 - 21 * 7);
}

#[test]
fn skipping_a_wait_takes_as_long_as_stepping_through_it() {
    // LDA $A2, then CMP $A2 : BEQ back; and BIT $D011 : BPL back.
    let wait_for_tick = vec![0xA5, 0xA2, 0xC5, 0xA2, 0xF0, 0xFC];
    let wait_for_beam = vec![0x2C, 0x11, 0xD0, 0x10, 0xFB];
    let mark = store_a(0xD7FF);
    let mut skipping = start(&[
        wait_for_tick,
        mark.clone(),
        wait_for_beam,
        mark,
        absolute(JMP, ENTRY),
    ]);
    show_two_sprites(&mut skipping, [(0, 20), (0, 90)]);
    let mut stepping = skipping.clone();
    skipping.run_frames(50).unwrap();
    while stepping.frame() < 50 {
        stepping.step().unwrap();
    }
    assert!(stepping.marks().len() > 50);
    assert_eq!(skipping.marks(), stepping.marks());
}

#[test]
fn a_raster_interrupt_changes_the_picture_from_its_line_down() {
    let mut c64 = start(&[]);
    // ASL $D019, which acknowledges it; INC $D021; leave through the KERNAL.
    let handler = [
        absolute(0x0E, 0xD019),
        absolute(0xEE, 0xD021),
        absolute(JMP, 0xEA81),
    ];
    poke_all(&mut c64, 0xC000, &handler.concat());
    poke_all(&mut c64, 0x314, &[0, 0xC0]);
    for (register, value) in [(0xDC0D, 0x7F), (0xD012, 149), (0xD019, 1), (0xD01A, 1)] {
        c64.poke(register, value);
    }
    let picture = c64.picture().window();
    assert_eq!([0, 98, 99, 199].map(|y| picture.at(0, y)), [6, 6, 7, 7]);
}

#[test]
fn sprites_have_priorities_and_collide() {
    let mut c64 = start(&[copy(0xD01E, 2), copy(0xD01F, 3), copy(0xD01E, 4)]);
    show_two_sprites(&mut c64, [(10, 10), (30, 20)]);
    c64.poke(0x400 + 3 * 40 + 5, 160);
    c64.poke(0xD01B, 2);
    let picture = c64.picture().window();
    let places = [
        (9, 10),
        (10, 9),
        (10, 10),
        (33, 30),
        (34, 30),
        (40, 24),
        (53, 40),
        (53, 41),
    ];
    assert_eq!(
        places.map(|(x, y)| picture.at(x, y)),
        [6, 6, 1, 1, 2, 14, 2, 6]
    );
    c64.run_cycles(100).unwrap();
    assert_eq!(c64.ram()[2..5], [3, 2, 0]);
}

#[test]
fn each_mode_colours_a_cell_in_its_own_way() {
    let first_pixels = |control_1, control_2| {
        let mut c64 = start(&[]);
        for (address, value) in [
            (0xD011, control_1),
            (0xD016, control_2),
            (0xD018, 0x18),
            (0x400, 0x45),
            (0xD800, 11),
        ] {
            c64.poke(address, value);
        }
        // The first line of the bitmap, of character $45, and of character 5.
        for address in [0x2000, 0x2228, 0x2028] {
            c64.poke(address, 0b00_01_10_11);
        }
        c64.pixels()[..8].to_vec()
    };
    assert_eq!(first_pixels(0x1B, 0x08), [6, 6, 6, 11, 11, 6, 11, 11]);
    assert_eq!(first_pixels(0x1B, 0x18), [6, 6, 1, 1, 2, 2, 3, 3]);
    assert_eq!(first_pixels(0x5B, 0x08), [1, 1, 1, 11, 11, 1, 11, 11]);
    assert_eq!(first_pixels(0x3B, 0x08), [5, 5, 5, 4, 4, 5, 4, 4]);
    assert_eq!(first_pixels(0x3B, 0x18), [6, 6, 4, 4, 5, 5, 11, 11]);
    assert_eq!(
        first_pixels(0x1B, 0x0A),
        [6, 6, 6, 6, 6, 11, 11, 6],
        "scrolled"
    );
    assert_eq!(
        first_pixels(0x1B, 0x00),
        [14, 14, 14, 14, 14, 14, 14, 11],
        "38 columns"
    );
}

#[test]
fn scripted_keys_reach_the_matrix_for_as_long_as_they_are_held() {
    let mut c64 = start(&[vec![SEI]]);
    c64.schedule_keys("1:space+JOYFIRE:2 2:PORT1UP").unwrap();
    let mut next_frame = || {
        c64.run_frames(1).unwrap();
        c64.step().unwrap();
        [c64.peek(0xDC00), c64.peek(0xDC01)]
    };
    assert_eq!(
        [(); 3].map(|()| next_frame()),
        [[0x6F, 0xEF], [0x6F, 0xEE], [0x7F, 0xFE]]
    );
    for script in ["SPACE", "1:", "1:A:x", "1:NOKEY", "-1:A"] {
        assert!(
            matches!(c64.schedule_keys(script), Err(Error::BadKeyScript(_))),
            "{script}"
        );
    }
}

#[test]
fn the_kernal_echoes_keys() {
    let mut c64 = start(&[jsr(0xFFE4), jsr(CHROUT), absolute(JMP, ENTRY)]);
    c64.schedule_keys("1:H 9:SHIFT+1 17:RETURN 25:4").unwrap();
    c64.run_frames(40).unwrap();
    assert_eq!(c64.text(), "H!\n4");
}

#[test]
fn the_drive_loads_what_it_saved() {
    let name_a_file = [
        load_axy(1, 8, 0),
        jsr(0xFFBA),
        load_axy(1, 0x00, 0xC0),
        jsr(0xFFBD),
    ]
    .concat();
    let mut c64 = start(&[
        name_a_file,
        load_axy(0xFB, 0x03, 0xC0),
        jsr(0xFFD8),
        load_axy(0, 0x00, 0x04),
        jsr(0xFFD5),
    ]);
    poke_all(&mut c64, 0xC000, b"123");
    poke_all(&mut c64, 0xFB, &[0x00, 0xC0]);
    c64.run_frames(1).unwrap();
    assert_eq!(c64.disk()[&b"1"[..]], b"\x00\xC0123");
    assert_eq!(c64.text(), "123");
}

#[test]
fn sound_writes_and_marks_are_logged_with_their_cycles() {
    let mut c64 = start(&[
        vec![0xA9, 15],
        store_a(0xD7FF),
        store_a(0xD418),
        store_a(0xD7FF),
    ]);
    assert_eq!(c64.run_timed(1), Ok(8));
    assert_eq!(
        c64.sid_writes(),
        [SidWrite {
            cycle: 9,
            register: 0x18,
            value: 15
        }]
    );
}

#[test]
fn the_third_oscillator_gives_noise() {
    let delay = vec![0xEA; 100];
    let mut c64 = start(&[2, 3, 4].map(|to| [delay.clone(), copy(0xD41B, to)].concat()));
    poke_all(&mut c64, 0xD40E, &[0xFF, 0xFF, 0, 0, 0x80]);
    c64.run_frames(1).unwrap();
    assert!(c64.ram()[2..5].windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn crashes_are_reported() {
    assert_eq!(
        start(&[vec![0x02]]).run_frames(1),
        Err(Error::Jammed {
            address: ENTRY,
            frame: 0
        })
    );
    assert_eq!(
        start(&[jsr(0xBDCD)]).run_frames(1),
        Err(Error::MissingRom { address: 0xBDCD })
    );
    assert_eq!(
        Machine::new(b"\x01\x08no line").err(),
        Some(Error::NotAProgram)
    );
}
