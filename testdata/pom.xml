<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>gastrace</groupId>
    <artifactId>gastrace-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>gastrace-testdata</artifactId>
  <description>The simulator that generates test traces, and the notation for hand-written ones. Not shipped</description>

</project>
