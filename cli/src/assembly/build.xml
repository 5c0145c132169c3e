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

  <macrodef name="runtime">
    <attribute name="image"/>
    <element name="arguments" implicit="true" optional="true"/>
    <sequential>
      <!-- JLine needs java.logging and java.management, Commons CSV java.sql, and Windows code pages jdk.charsets. -->
      <exec executable="${java.home}/bin/jlink" failonerror="true">
        <arguments/>
        <arg line="--add-modules java.base,java.logging,java.management,java.sql,jdk.charsets,jdk.unsupported"/>
        <arg line="--no-header-files --no-man-pages --strip-java-debug-attributes --output"/>
        <arg file="@{image}/runtime"/>
      </exec>
    </sequential>
  </macrodef>

  <macrodef name="sha256">
    <attribute name="file"/>
    <sequential>
      <checksum file="@{file}" algorithm="SHA-256" fileext=".sha256" format="MD5SUM" forceoverwrite="true"/>
    </sequential>
  </macrodef>

  <!-- Stops the build with the message unless the nested condition holds. -->
  <macrodef name="require">
    <attribute name="message"/>
    <element name="test" implicit="true"/>
    <sequential>
      <fail message="@{message}">
        <condition>
          <not>
            <test/>
          </not>
        </condition>
      </fail>
    </sequential>
  </macrodef>

  <target name="completion">
    <mkdir dir="${project.build.directory}/completion"/>
    <completion shell="bash" file="gastrace.bash"/>
    <completion shell="zsh" file="_gastrace"/>
    <completion shell="powershell" file="gastrace.ps1"/>
  </target>

  <target name="archive">
    <sha256 file="target/${name}.zip"/>
  </target>

  <target name="image" depends="archive">
    <property name="image" location="target/image/${name}"/>
    <delete dir="target/image" removeNotFollowedSymlinks="true"/>
    <unzip src="target/${name}.zip" dest="target/image"/>
    <chmod file="${image}/bin/gastrace" perm="755"/>
    <runtime image="${image}"/>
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
    <require message="The launcher made no class-data archive">
      <available file="${image}/lib/gastrace.jsa"/>
    </require>
  </target>

  <target name="windows-jdk">
    <fail unless="windows.jdk" message="Name the folder of a Windows x64 JDK ${java.version} with -Dwindows.jdk=FOLDER"/>
    <!-- Relative to where Maven was started, not to this module. -->
    <pathconvert property="jdk">
      <filelist dir="${user.dir}">
        <file name="${windows.jdk}"/>
      </filelist>
    </pathconvert>
    <require message="${jdk} is not a JDK: it has no file named release. In a conda environment, the JDK is in Library/lib/jvm">
      <available file="${jdk}/release" type="file"/>
    </require>
    <loadproperties srcFile="${jdk}/release" prefix="jdk">
      <filterchain>
        <deletecharacters chars='"'/>
      </filterchain>
    </loadproperties>
    <require message="${jdk} is a JDK for ${jdk.OS_NAME} on ${jdk.OS_ARCH}. The Windows zip needs one for Windows on x86_64">
      <matches string="${jdk.OS_NAME} ${jdk.OS_ARCH}" pattern="^Windows (x86_64|amd64)$"/>
    </require>
    <!-- jlink generates classes for its own JDK's internals, which an update may change. -->
    <require message="${jdk} is JDK ${jdk.JAVA_VERSION}, and Maven runs on JDK ${java.version}. They must be the same: get a Windows JDK ${java.version}, or set JAVA_HOME to a JDK ${jdk.JAVA_VERSION}">
      <equals arg1="${jdk.JAVA_VERSION}" arg2="${java.version}"/>
    </require>
    <require message="${jdk} has no jmods folder, from which the runtime is made. Use a full JDK, or add its vendor's jmods download">
      <available file="${jdk}/jmods/java.base.jmod"/>
    </require>
  </target>

  <target name="windows" depends="windows-jdk,archive">
    <property name="image" location="target/windows/${name}"/>
    <property name="zip" location="target/${name}-windows-x64.zip"/>
    <delete dir="target/windows" removeNotFollowedSymlinks="true"/>
    <delete file="${zip}"/>
    <unzip src="target/${name}.zip" dest="target/windows"/>
    <runtime image="${image}">
      <arg value="--module-path"/>
      <arg file="${jdk}/jmods"/>
    </runtime>
    <!-- Windows itself has only the universal C runtime. Wine has these too, so a run there would not tell. -->
    <require message="${jdk} does not bring the Visual C++ runtime, which a clean Windows lacks. Use another vendor's JDK">
      <and>
        <available file="${image}/runtime/bin/vcruntime140.dll"/>
        <available file="${image}/runtime/bin/msvcp140.dll"/>
      </and>
    </require>
    <exec executable="${java.home}/bin/java" failonerror="true">
      <arg file="src/assembly/UseUtf8CodePage.java"/>
      <arg file="${image}/runtime/bin/java.exe"/>
    </exec>
    <!-- jlink copies the modules' licences, but not the vendor's own terms. -->
    <copy todir="${image}/runtime/legal">
      <fileset dir="${jdk}" includes="DISCLAIMER*,LICENSE*,NOTICE*" casesensitive="false"/>
    </copy>
    <zip destfile="${zip}" basedir="target/windows"/>
    <sha256 file="${zip}"/>
  </target>
</project>
