<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.gyre</groupId>
    <artifactId>gyre</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>gyre-net</artifactId>
  <description>Sockets, real or in memory, driven from the loop's poll phase, and an HTTP/1 parser.</description>

  <dependencies>
    <dependency>
      <groupId>dev.gyre</groupId>
      <artifactId>gyre-loop</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.gyre</groupId>
      <artifactId>gyre-os</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
