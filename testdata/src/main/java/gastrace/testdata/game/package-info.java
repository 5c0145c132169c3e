/** Game code that runs on the engine model: assets, abilities, mistakes and players. */
@NullMarked
package gastrace.testdata.game;

import org.jspecify.annotations.NullMarked;
