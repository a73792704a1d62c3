<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="land" tilewidth="16" tileheight="16" tilecount="19" columns="19">
 <image source="land.png" width="304" height="16"/>
 <tile id="0" type="rock"/>
 <tile id="1" type="rock"/>
 <tile id="2" type="rock"/>
 <tile id="3" type="ladder"/>
 <tile id="4" type="coin"/>
 <tile id="5" type="deadly"/>
 <tile id="6" type="deadly"/>
 <tile id="7" type="goal"/>
 <tile id="8" type="goal"/>
 <tile id="18" type="rock"/>
</tileset>
