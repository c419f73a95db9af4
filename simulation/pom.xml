<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.partita</groupId>
    <artifactId>partita</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>partita-simulation</artifactId>
  <description>The crash sweep and random histories: the state machines and the pipeline, on fakes in memory</description>

  <properties>
    <!-- The optimizing compiler pays here if it is held to hot code and inlines little. Most exceptions are meant, and deep in the stack. -->
    <test.jvm.options>-XX:Tier4InvocationThreshold=15000 -XX:Tier4MinInvocationThreshold=2000 -XX:Tier4CompileThreshold=40000 -XX:MaxInlineLevel=9 -XX:FreqInlineSize=120 -XX:InlineSmallCode=1000 -XX:+UseSerialGC -Xmn400m -XX:MetaspaceSize=256m -XX:+UseCompactObjectHeaders -XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages -XX:MaxJavaStackTraceDepth=40</test.jvm.options>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.partita</groupId>
      <artifactId>partita-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.partita</groupId>
      <artifactId>partita-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.partita</groupId>
      <artifactId>partita-asl</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>${jqwik.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
