<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.swapload</groupId>
    <artifactId>swapload-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>swapload-handlers</artifactId>
  <description>The Cloud Run functions. Builds target/deploy/swapload-functions.jar.</description>

  <dependencies>
    <dependency>
      <groupId>dev.swapload</groupId>
      <artifactId>swapload-gcp</artifactId>
    </dependency>
    <!-- The functions read every job file, but a job that names AWS runs as a Cloud Run job. -->
    <dependency>
      <groupId>dev.swapload</groupId>
      <artifactId>swapload-aws</artifactId>
      <exclusions>
        <exclusion>
          <groupId>software.amazon.awssdk</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- Google's builder may supply a 1.4 invoker, which has this version of the API. -->
    <dependency>
      <groupId>com.google.cloud.functions</groupId>
      <artifactId>functions-framework-api</artifactId>
      <version>1.1.4</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <!-- Google's builder wants a folder that holds exactly one jar. -->
          <outputFile>${project.build.directory}/deploy/swapload-functions.jar</outputFile>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
