<?xml version="1.0" encoding="UTF-8"?>
<!-- The module reads the workflow from the folder beside its own. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>terraform</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <!-- Naming the kinds of file keeps a builder's state and variables out. -->
      <includes>
        <include>terraform/**/*.tf</include>
        <include>terraform/examples/*/*.yaml</include>
        <include>terraform/examples/*/policies/*.json</include>
        <include>workflows/*.yaml</include>
      </includes>
      <excludes>
        <exclude>terraform/tests/**</exclude>
        <exclude>**/.terraform/**</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>
</assembly>
