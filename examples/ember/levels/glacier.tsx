<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="glacier" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="glacier.png" width="128" height="48"/>
 <tile id="1" type="rock"/>
 <tile id="2" type="rock"/>
 <tile id="3" type="rock"/>
 <tile id="4" type="rock"/>
 <tile id="5" type="rise"/>
 <tile id="6" type="fall"/>
 <tile id="7" type="rock"/>
 <tile id="8" type="roof fall"/>
 <tile id="9" type="roof rise"/>
 <tile id="10" type="spire"/>
 <tile id="11" type="spire"/>
 <tile id="12" type="spire"/>
 <tile id="13" type="spire"/>
 <tile id="14" type="rock"/>
 <tile id="20" type="rise"/>
 <tile id="21" type="fall"/>
 <tile id="22" type="spire"/>
 <tile id="23" type="spire"/>
</tileset>
