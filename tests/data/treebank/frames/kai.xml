<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE verb SYSTEM "verb.dtd">
<verb>
  <id> 开 </id>
  <frameset id="f1">
    <role argnum="0" argrole="founder"/>
    <role argnum="1" argrole="business"/>
  </frameset>
  <frameset id="f2">
    <role argnum="0" argrole="driver"/>
    <role argnum="1" argrole="vehicle"/>
  </frameset>
</verb>
