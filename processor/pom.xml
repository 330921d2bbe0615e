<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.cleave</groupId>
    <artifactId>cleave-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cleave-processor</artifactId>
  <description>Makes the mistakes that source shows into errors of the compiler.</description>

  <dependencies>
    <dependency>
      <groupId>dev.cleave</groupId>
      <artifactId>cleave-api</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <!-- The build's own table, so that the two agree. -->
      <resource>
        <directory>../partition/src/main/resources/dev/cleave/partition/crossing</directory>
        <includes>
          <include>jdk-types.txt</include>
        </includes>
        <targetPath>dev/cleave/processor</targetPath>
      </resource>
    </resources>
  </build>
</project>
