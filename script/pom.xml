<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.cleave</groupId>
    <artifactId>cleave-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cleave-script</artifactId>
  <description>Calls JavaScript and Python in an enclave from Java, and backs split scripts.</description>

  <dependencies>
    <dependency>
      <groupId>dev.cleave</groupId>
      <artifactId>cleave-api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- Only the host of a split script looks for a JDK, and the build gives it this jar. -->
      <groupId>dev.cleave</groupId>
      <artifactId>cleave-tooling</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
