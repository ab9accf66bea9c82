<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE verb SYSTEM "verb.dtd">
<verb>
  <id> 购买 </id>
  <frameset id="f1">
    <role argnum="0" argrole="buyer"/>
    <role argnum="1" argrole="goods"/>
  </frameset>
</verb>
