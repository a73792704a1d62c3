' The font, maps, sprites, music and sound effects.

GLOBAL shapes, canyon, glacier, forge, map, "*Tune", "*Sound"

TILEMAP ENABLE (32)
COLOR BORDER BLACK
CLS BLACK
FONT LOAD "art/font.png"
canyon := LOAD TILEMAP("levels/canyon.tmx")
glacier := LOAD TILEMAP("levels/glacier.tmx")
forge := LOAD TILEMAP("levels/forge.tmx")
map := canyon

shapes := LOAD ATLAS("art/sprites.png") FRAME SIZE (24, 21)
bossShapes := LOAD ATLAS("art/bosses.png") FRAME SIZE (24, 21)   ' in wide pixels, so 48 across

' Where each animation starts in sprites.png.
CONST shipFrame = 0, climbFrame = 2, diveFrame = 4, shotFrame = 6, sparkFrame = 9, bulletFrame = 10
CONST blastFrame = 12, powerFrame = 18, shieldFrame = 19, lifeFrame = 20
CONST dartFrame = 21, waspFrame = 25, seekerFrame = 29, boulderFrame = 33, gunshipFrame = 37
CONST turretFrame = 41, roofTurretFrame = 43, rocketFrame = 45, droneFrame = 47

titleTune := LOAD MUSIC("music/title.mid")
canyonTune := LOAD MUSIC("music/canyon.mid")
glacierTune := LOAD MUSIC("music/glacier.mid")
forgeTune := LOAD MUSIC("music/forge.mid")
bossTune := LOAD MUSIC("music/boss.mid")
endingTune := LOAD MUSIC("music/ending.mid")

' Effects borrow the third voice, which the levels' tunes use only for drums.
shotSound := NEW EFFECT(SAWTOOTH 1700 TO 400 HZ, 80 MS) ENVELOPE 0, 0, 6, 0
hitSound := NEW EFFECT(PULSE 900 HZ, 20 MS; NOISE 3000 HZ, 40 MS) PRIORITY 1
blastSound := NEW EFFECT(NOISE 1400 TO 150 HZ, 260 MS) PRIORITY 2
capsuleSound := NEW EFFECT(PULSE NOTE E5, 60 MS; PULSE NOTE A5, 60 MS; PULSE NOTE E6, 160 MS) PRIORITY 3
shieldSound := NEW EFFECT(PULSE 1500 TO 200 HZ, 400 MS) WIDTH 600 PRIORITY 3
alarmSound := NEW EFFECT(SAWTOOTH 300 TO 700 HZ, 500 MS; SAWTOOTH 300 TO 700 HZ, 500 MS) PRIORITY 3
crashSound := NEW EFFECT(NOISE 900 TO 40 HZ, 1000 MS) ENVELOPE 0, 11, 0, 0 PRIORITY 4
