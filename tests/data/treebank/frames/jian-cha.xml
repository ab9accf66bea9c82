<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE verb SYSTEM "verb.dtd">
<verb>
  <id> 检查 </id>
  <frameset id="f1">
    <role argnum="0" argrole="inspector"/>
    <role argnum="1" argrole="thing inspected"/>
  </frameset>
</verb>
