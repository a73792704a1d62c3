//! Lays out hand-written sections, runs them, and compares them with what ca65 makes.

use std::process::Command;

use crate::asm::{Kind, Owner, Placement, Section};
use crate::c64::{Image, LinkError, MEMORY, build};
use crate::emulator::Machine;
use crate::runtime::{self, Needs};

fn section(name: &str, kind: Kind, text: &str) -> Section {
    let mut section = Section::new(name, kind, Owner::Program);
    section.line(format!("{name}:\n{text}"));
    section
}

fn link(mut needs: Needs, sections: Vec<Section>) -> Result<Image, LinkError> {
    for section in &sections {
        needs.add_inline_assembly(&section.to_string());
    }
    build(
        &MEMORY,
        runtime::link(&needs).map_err(|error| vec![error])?,
        sections,
    )
}

/// Links `main` with the runtime that it names, and runs it for 50 frames.
fn run(main: &str) -> Machine {
    let image = link(Needs::default(), vec![section("main", Kind::Code, main)]).unwrap();
    let mut machine = Machine::new(image.prg()).unwrap();
    machine.run_frames(50).unwrap();
    machine
}

fn memory<'m>(machine: &'m Machine, image: &Image, name: &str, size: usize) -> &'m [u8] {
    &machine.ram()[image.labels()[name].into()..][..size]
}

/// Data of 3,000 bytes in each of `count` sections, beside a bitmap and other awkward parts.
fn crowded(count: u8) -> Result<Image, LinkError> {
    let mut sections = vec![
        section("main", Kind::Code, "lda bitmap\n lda bitmap_colours\n rts"),
        section("array", Kind::Zeroed, ".res 1500"),
        section("small", Kind::Zeroed, ".res 3"),
        section("table", Kind::Data, ".byte 1\n .align 16\n .byte 2"),
        section("tune", Kind::Data, ".word tune\n .res 298, 9"),
        section("pool", Kind::Uninitialised, ".res 256"),
    ];
    sections[3].placement = Placement::Aligned(256);
    sections[4].placement = Placement::At(0x7000);
    sections[5].placement = Placement::Growing {
        most: 4096,
        alignment: 256,
    };
    for number in 1..=count {
        let text = format!(".res 3000, {number}");
        sections.push(section(&format!("part{number}"), Kind::Data, &text));
    }
    link(Needs::default(), sections)
}

#[test]
fn the_empty_program_is_tiny_and_blacks_the_screen() {
    let image = link(Needs::default(), vec![section("main", Kind::Code, "rts")]).unwrap();
    assert!(image.prg().len() < 90, "{}", image.prg().len());
    let machine = run("rts");
    assert_eq!(machine.peek(0xD020) & 15, 0);
    assert!(machine.ram()[2..256].iter().all(|cell| *cell == 0));
}

#[test]
fn every_part_reaches_its_place_however_full_memory_is() {
    for count in [0, 9, 11, 13] {
        let image = crowded(count).unwrap();
        let mut machine = Machine::new(image.prg()).unwrap();
        machine.run_frames(20).unwrap();
        for number in 1..=count {
            assert_eq!(
                memory(&machine, &image, &format!("part{number}"), 3000),
                [number; 3000]
            );
        }
        assert_eq!(memory(&machine, &image, "array", 1500), [0; 1500]);
        assert_eq!(memory(&machine, &image, "small", 3), [0; 3]);
        assert_eq!(machine.peek_word(0x7000), 0x7000);
        assert_eq!(machine.ram()[0x7002..][..298], [9; 298]);
        assert_eq!(image.labels()["table"] % 256, 0);
        let regions = &image.map().regions;
        assert!(regions.is_sorted_by(|low, high| low.addresses().end <= high.addresses().start));
    }
}

#[test]
fn a_far_section_does_not_pad_the_file_and_a_pool_grows() {
    let image = crowded(0).unwrap();
    assert!(image.prg().len() < 700);
    assert_eq!(image.labels()["pool_end"] - image.labels()["pool"], 4096);
}

#[test]
fn too_large_says_by_how_much_and_names_the_parts() {
    let Err(LinkError::TooLarge(error, _)) = crowded(20) else {
        panic!("it should be too large")
    };
    assert!(error.message.starts_with("the program is too large by "));
    assert!(error.notes.concat().contains("3000 bytes: part1"));
}

#[test]
fn addresses_that_the_program_names_are_left_alone() {
    let needs = Needs {
        named_addresses: [0x04, 0xFB, 0xC000].into(),
        ..Needs::default()
    };
    let free = runtime::link(&needs).unwrap().free_zero_page;
    assert!(
        ![0x04, 0x05, 0xFB, 0xFC]
            .iter()
            .any(|cell| free.contains(cell))
    );
    let parts = [
        ("main", Kind::Code, "lda r0"),
        ("count", Kind::Zeroed, ".res 1"),
    ];
    let image = link(
        needs,
        parts
            .map(|(name, kind, text)| section(name, kind, text))
            .into(),
    )
    .unwrap();
    assert_eq!(image.labels()["r0"], 6);
    assert!(image.labels()["count"] < 0xC000);
}

/// Whether cc65's tools make the same file from the image's assembly.
fn assert_ca65_agrees(image: &Image) {
    if Command::new("ca65").arg("--version").output().is_err() {
        assert!(std::env::var_os("CI").is_none(), "CI needs ca65 and ld65");
        return eprintln!("skipped: ca65 and ld65 are not installed");
    }
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    std::fs::write(path("p.s"), image.assembly()).unwrap();
    std::fs::write(path("p.cfg"), image.linker_config()).unwrap();
    for (tool, arguments) in [("ca65", "p.s"), ("ld65", "-C p.cfg -o p.prg p.o")] {
        let mut command = Command::new(tool);
        let done = command
            .args(arguments.split(' '))
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(
            done.status.success(),
            "{}",
            String::from_utf8_lossy(&done.stderr)
        );
    }
    assert!(std::fs::read(path("p.prg")).unwrap() == image.prg());
}

#[test]
fn ca65_agrees_on_crowded_layouts() {
    for count in [0, 13] {
        assert_ca65_agrees(&crowded(count).unwrap());
    }
}

#[test]
fn ca65_agrees_on_every_instruction() {
    const MNEMONICS: &str = "adc and asl bcc bcs beq bit bmi bne bpl brk bvc bvs clc cld cli clv \
        cmp cpx cpy dec dex dey eor inc inx iny jmp jsr lda ldx ldy lsr nop ora pha php pla plp rol \
        ror rti rts sbc sec sed sei sta stx sty tax tay tsx txa txs tya";
    const OPERANDS: &str = "|#'a'|#-1|7|7,x|7,y|*|*,x|*,y|(7,x)|(7),y|(*)|<*|ahead|ahead,x|ahead,y";
    let mut main = section("main", Kind::Code, ".byte \"Text_\\ {|}~\"");
    for mnemonic in MNEMONICS.split(' ') {
        for operand in OPERANDS.split('|') {
            let line = format!("{mnemonic} {operand}");
            let alone = [section("main", Kind::Code, &format!("{line}\nahead = 9"))];
            if crate::asm::assemble(&alone).is_ok_and(|object| object.locate(&[0x1000]).is_ok()) {
                main.line(line);
            }
        }
    }
    main.line("ahead = 9");
    assert!(main.lines.len() > 151);
    assert_ca65_agrees(&link(Needs::default(), vec![main]).unwrap());
}
