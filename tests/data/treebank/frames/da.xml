<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE verb SYSTEM "verb.dtd">
<verb>
  <id> 打 </id>
  <frameset id="f1">
    <role argnum="0" argrole="player"/>
    <role argnum="1" argrole="game"/>
  </frameset>
  <frameset id="f2">
    <role argnum="0" argrole="caller"/>
    <role argnum="1" argrole="call"/>
    <role argnum="2" argrole="person called"/>
  </frameset>
</verb>
