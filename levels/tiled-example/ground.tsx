<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="64" tileheight="64" tilecount="8" columns="4">
 <image source="ground.png" width="256" height="128"/>
 <tile id="0" type="grass"/>
 <tile id="1" type="dirt"/>
 <tile id="2" type="water"/>
 <tile id="3" type="shallows"/>
 <tile id="4" type="planks"/>
 <tile id="5" type="bridge"/>
 <tile id="6" type="wall"/>
</tileset>
