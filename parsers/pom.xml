<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>gastrace</groupId>
    <artifactId>gastrace-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>gastrace-parsers</artifactId>
  <description>Bytes in; events, key ledgers and aggregator state out</description>

  <dependencies>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>2.23.0</version>
    </dependency>
    <dependency>
      <groupId>gastrace</groupId>
      <artifactId>gastrace-testdata</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
