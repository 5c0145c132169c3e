<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>gastrace</groupId>
    <artifactId>gastrace-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>gastrace-rules</artifactId>
  <description>The rule engine and the checks</description>

  <dependencies>
    <dependency>
      <groupId>gastrace</groupId>
      <artifactId>gastrace-parsers</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>gastrace</groupId>
      <artifactId>gastrace-testdata</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../docs/rules</directory>
        <targetPath>gastrace/rules/pages</targetPath>
      </resource>
    </resources>
  </build>
</project>
