<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE verb SYSTEM "verb.dtd">
<verb>
  <id> 通过 </id>
  <frameset id="f1">
    <role argnum="0" argrole="approver"/>
    <role argnum="1" argrole="thing approved"/>
  </frameset>
  <frameset id="f2">
    <role argnum="0" argrole="mover"/>
    <role argnum="1" argrole="place passed"/>
  </frameset>
</verb>
