/** A model of the engine's prediction and replication. It knows no game and no file format. */
@NullMarked
package gastrace.testdata.engine;

import org.jspecify.annotations.NullMarked;
