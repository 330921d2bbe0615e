<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.cleave</groupId>
    <artifactId>cleave-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cleave-polyglot</artifactId>
  <description>Reads, rewrites and runs JavaScript and Python on Truffle.</description>

  <properties>
    <maven.compiler.release>21</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.graalvm.polyglot</groupId>
      <artifactId>polyglot</artifactId>
      <version>25.0.3</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/js</directory>
        <targetPath>dev/cleave/polyglot/js</targetPath>
        <includes>
          <include>**/*.js</include>
        </includes>
      </resource>
      <resource>
        <directory>src/main/python</directory>
        <targetPath>dev/cleave/polyglot/python</targetPath>
        <includes>
          <include>**/*.py</include>
          <include>**/*.txt</include>
        </includes>
      </resource>
      <resource>
        <directory>shims</directory>
        <targetPath>dev/cleave/polyglot/shims</targetPath>
        <excludes>
          <exclude>**/__pycache__/**</exclude>
        </excludes>
      </resource>
    </resources>
  </build>
</project>
