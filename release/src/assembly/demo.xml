<?xml version="1.0" encoding="UTF-8"?>
<!-- This has the same top folder as the archive, so that it unpacks into it. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>demo-${demo.platform}</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <dependencySets>
    <dependencySet>
      <scope>provided</scope>
      <includes>
        <include>io.zonky.test.postgres:*</include>
      </includes>
      <useProjectArtifact>false</useProjectArtifact>
      <outputDirectory>demo</outputDirectory>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
