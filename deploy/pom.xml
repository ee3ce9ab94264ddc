<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>qbash</groupId>
    <artifactId>qbash</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>deploy</artifactId>
  <description>The local stack: Postgres, Redis, Kafka and the five services as processes on loopback.</description>
</project>
