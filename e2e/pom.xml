<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.partita</groupId>
    <artifactId>partita</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>partita-e2e</artifactId>
  <description>End-to-end tests: the command line against the local stack</description>

  <properties>
    <test.jvm.options>${trino.jvm.options}</test.jvm.options>
    <!-- Each JVM has a stack of its own, and keeps about one core busy. -->
    <forkCount>2</forkCount>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.partita</groupId>
      <artifactId>partita-local</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.partita</groupId>
      <artifactId>partita-cli</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.partita</groupId>
      <artifactId>partita-infra</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.partita</groupId>
      <artifactId>partita-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
