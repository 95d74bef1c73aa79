<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="cave" tilewidth="8" tileheight="8" tilecount="6" columns="6">
 <image source="cave-tiles.png" width="48" height="8"/>
 <tile id="0" type="Grass"/>
 <tile id="2" type="Water">
  <properties>
   <property name="drag" type="float" value="0.5"/>
  </properties>
  <animation>
   <frame tileid="2" duration="300"/>
   <frame tileid="3" duration="300"/>
  </animation>
 </tile>
 <tile id="4" type="Coin"/>
</tileset>
