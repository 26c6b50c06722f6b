<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="160" tileheight="192" tilecount="8" columns="4">
 <tileoffset x="-48" y="16"/>
 <image source="props.png" width="640" height="384"/>
 <tile id="0" type="tree"/>
 <tile id="1" type="tree"/>
 <tile id="2" type="undergrowth"/>
 <tile id="3" type="boulder"/>
 <tile id="4" type="barrel"/>
 <tile id="5" type="crate"/>
 <tile id="6" type="cart"/>
 <tile id="7" type="campfire"/>
</tileset>
