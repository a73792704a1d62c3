' ANIMATING is false while the animation is frozen.
BITMAP ENABLE
film := NEW ATLAS(2, 8, 8)
ANIMATION LOOP walk WITH film DELAY 100 USING man
ANIMATE man WITH walk AT 16, 16
RUN PARALLEL: before = ANIMATING(man)
FREEZE man: during = ANIMATING(man)
UNFREEZE man: after = ANIMATING(man)
TILEMAP ENABLE
PRINT before; " "; during; " "; after
