<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.cleave</groupId>
    <artifactId>cleave-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cleave-client</artifactId>
  <description>Opens an attested channel to an enclave, to send it secrets and call its remote entries.</description>

  <dependencies>
    <dependency>
      <groupId>dev.cleave</groupId>
      <artifactId>cleave-attest</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.cleave</groupId>
      <artifactId>cleave-boundary</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
