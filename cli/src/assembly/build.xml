<?xml version="1.0" encoding="UTF-8"?>
<!-- The steps of packaging that run programs. They are Ant's, called from pom.xml, so that they work on Windows too. -->
<project name="gastrace-dist">
  <property name="name" value="gastrace-${project.version}"/>

  <macrodef name="completion">
    <attribute name="shell"/>
    <attribute name="file"/>
    <sequential>
      <java jar="target/gastrace.jar" fork="true" failonerror="true" logError="true"
            output="${project.build.directory}/completion/@{file}">
        <arg line="completion @{shell}"/>
      </java>
      <fixcrlf file="${project.build.directory}/completion/@{file}" eol="lf" encoding="UTF-8"/>
    </sequential>
  </macrodef>

  <target name="completion">
    <mkdir dir="${project.build.directory}/completion"/>
    <completion shell="bash" file="gastrace.bash"/>
    <completion shell="zsh" file="_gastrace"/>
    <completion shell="powershell" file="gastrace.ps1"/>
  </target>

  <target name="archive">
    <checksum file="target/${name}.zip" algorithm="SHA-256" fileext=".sha256" format="MD5SUM" forceoverwrite="true"/>
  </target>

  <target name="image" depends="archive">
    <property name="image" location="target/image/${name}"/>
    <delete dir="target/image" removeNotFollowedSymlinks="true"/>
    <unzip src="target/${name}.zip" dest="target/image"/>
    <chmod file="${image}/bin/gastrace" perm="755"/>
    <!-- JLine needs java.logging and java.management, Commons CSV java.sql, and Windows code pages jdk.charsets. -->
    <exec executable="${java.home}/bin/jlink" failonerror="true">
      <arg line="--add-modules java.base,java.logging,java.management,java.sql,jdk.charsets,jdk.unsupported"/>
      <arg line="--no-header-files --no-man-pages --strip-java-debug-attributes --output"/>
      <arg file="${image}/runtime"/>
    </exec>
    <!-- The runtime's own class data holds wherever the image is moved. The launcher's first run adds the jar's. -->
    <exec executable="${image}/runtime/bin/java" failonerror="true">
      <arg line="-Xshare:dump -Xlog:disable"/>
    </exec>
    <exec osfamily="unix" executable="${image}/bin/gastrace" failonerror="true">
      <arg value="--version"/>
    </exec>
    <exec osfamily="windows" executable="cmd" dir="${image}/bin" failonerror="true">
      <arg line="/c .\gastrace.cmd --version"/>
    </exec>
    <!-- The launchers go on without it, only slower, so nothing else would tell. -->
    <fail message="The launcher made no class-data archive">
      <condition>
        <not>
          <available file="${image}/lib/gastrace.jsa"/>
        </not>
      </condition>
    </fail>
  </target>
</project>
