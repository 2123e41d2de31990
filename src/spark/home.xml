<?xml version="1.0" encoding="UTF-8"?>
<!-- Copies the jars of a Spark installation, for the Spark job's test. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>allocsim</groupId>
  <artifactId>spark-home</artifactId>
  <version>1</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <!-- With spark-core alone, Maven picks a Jackson that Spark cannot use. -->
      <artifactId>spark-sql_${scala.version}</artifactId>
      <version>${spark.version}</version>
    </dependency>
  </dependencies>

  <build>
    <defaultGoal>org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies</defaultGoal>
  </build>
</project>
