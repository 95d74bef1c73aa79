<tileset name="set" tilewidth="8" tileheight="8" margin="1" spacing="2" objectalignment="top">
 <tileoffset x="1" y="-1"/>
 <image source="set.png" trans="ff00ff" width="32" height="32"/>
 <tile id="1" type="water">
  <objectgroup><object width="4" height="4"><ellipse/></object></objectgroup>
  <animation><frame tileid="0" duration="100"/><frame tileid="2" duration="50"/></animation>
 </tile>
</tileset>
