<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE verb SYSTEM "verb.dtd">
<verb>
  <id> 合作 </id>
  <frameset id="f1">
    <role argnum="0" argrole="partners"/>
    <role argnum="1" argrole="field"/>
  </frameset>
</verb>
