<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.partita</groupId>
    <artifactId>partita</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>partita-ingest</artifactId>
  <description>Reads CSV and JSON files into typed rows, for seeds and loads</description>

  <dependencies>
    <dependency>
      <groupId>io.partita</groupId>
      <artifactId>partita-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.embulk</groupId>
      <artifactId>embulk-util-rubytime</artifactId>
      <version>0.4.0</version>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>1.28.0</version>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
      <version>2.20.0</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
      <version>${guava.version}</version>
    </dependency>
    <!-- What the tests compare the cutting of CSV with. -->
    <dependency>
      <groupId>org.embulk</groupId>
      <artifactId>embulk-util-csv</artifactId>
      <version>${embulk.csv.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
      <version>1.14.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
