<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.partita</groupId>
    <artifactId>partita</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>partita-lint</artifactId>
  <packaging>pom</packaging>
  <description>Runs Error Prone and NullAway over every module at once, as javac loads and warms them up anew for each compilation</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <!-- Error Prone stops at the first file that fails the build. Set this to false to see all warnings. -->
    <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
    <!-- BadInstanceof objects to a pattern that binds a value if it is not null, which is the idiom here. -->
    <errorprone.options>-Xplugin:ErrorProne -Xep:BadInstanceof:OFF -Xep:StringCaseLocaleUsage:ERROR -Xep:DefaultCharset:ERROR</errorprone.options>
  </properties>

  <!-- The first three bring the libraries of the other modules. -->
  <dependencies>
    <dependency>
      <groupId>io.partita</groupId>
      <artifactId>partita-local</artifactId>
    </dependency>
    <dependency>
      <groupId>io.partita</groupId>
      <artifactId>partita-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>io.partita</groupId>
      <artifactId>partita-infra</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>${jqwik.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>${selenium.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>${archunit.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.github.cdklabs</groupId>
      <artifactId>cdknag</artifactId>
      <version>${cdknag.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.embulk</groupId>
      <artifactId>embulk-util-csv</artifactId>
      <version>${embulk.csv.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
      <version>${commons.compress.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compileSourceRoots>${project.basedir}/..</compileSourceRoots>
          <createMissingPackageInfoClass>false</createMissingPackageInfoClass>
          <!-- On JDK 25 javac runs inside Maven, with .mvn/jvm.config. The -J options serve an older Maven's fork. -->
          <compilerArgs>
            <arg>-Xmaxwarns</arg>
            <arg>500</arg>
            <arg>-XDcompilePolicy=simple</arg>
            <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
            <arg>--should-stop=ifError=FLOW</arg>
            <arg>-J-XX:TieredStopAtLevel=1</arg>
            <arg>-J-XX:+UseSerialGC</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.api=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.file=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.main=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.model=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.parser=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.processing=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.tree=ALL-UNNAMED</arg>
            <arg>-J--add-exports=jdk.compiler/com.sun.tools.javac.util=ALL-UNNAMED</arg>
            <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.code=ALL-UNNAMED</arg>
            <arg>-J--add-opens=jdk.compiler/com.sun.tools.javac.comp=ALL-UNNAMED</arg>
          </compilerArgs>
          <annotationProcessorPaths>
            <path>
              <groupId>com.google.errorprone</groupId>
              <artifactId>error_prone_core</artifactId>
              <version>2.50.0</version>
            </path>
            <path>
              <groupId>com.uber.nullaway</groupId>
              <artifactId>nullaway</artifactId>
              <version>0.14.4</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>sources</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <includes>*/src/main/java/**/*.java</includes>
              <compilerArgs combine.children="append">
                <arg>${errorprone.options} -XepOpt:NullAway:AnnotatedPackages=io.partita -XepOpt:NullAway:JSpecifyMode=true</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>tests</id>
            <goals>
              <goal>testCompile</goal>
            </goals>
            <configuration>
              <testIncludes>*/src/test/java/**/*.java</testIncludes>
              <compilerArgs combine.children="append">
                <arg>${errorprone.options} -Xep:NullAway:OFF -Xep:RequireExplicitNullMarking:OFF</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
