<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE verb SYSTEM "verb.dtd">
<verb>
  <id> 重要 </id>
  <frameset id="f1">
    <role argnum="0" argrole="thing that matters"/>
  </frameset>
</verb>
