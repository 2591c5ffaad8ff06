using System;

namespace Retick.Interop
{
    /// <summary>
    /// Joins a game to one timeline, host, client or replay, whose calls it takes.
    /// </summary>
    internal sealed class GameLink
    {
        private static readonly IntPtr TickPointer = Callback.Pointer((TickCallback)Tick);
        private static readonly IntPtr AfterStepPointer = Callback.Pointer((TickCallback)AfterStep);
        private static readonly IntPtr PredictPointer = Callback.Pointer((PredictCallback)Predict);
        private static readonly IntPtr FindBodyPointer =
            Callback.Pointer((FindBodyCallback)FindBody);

        private readonly Game game;
        private readonly WorldLoan loan = new WorldLoan();

        private GameLink(Game game)
        {
            this.game = game;
        }

        public static GameDef Define(Game game, Handle owner)
        {
            GameDef def = Native.rtk_game_defaults();
            def.Id = (game ?? throw new ArgumentNullException(nameof(game))).GameId;
            def.Seats = game.Seats;
            def.State = game.StateTable.All;
            def.Input = game.InputTable.All;
            def.Tick = TickPointer;
            def.AfterStep = AfterStepPointer;
            def.Predict = def.Input == IntPtr.Zero ? IntPtr.Zero : PredictPointer;
            def.User = owner.UserPointer(new GameLink(game));
            return def;
        }

        /// <summary>The same in C's memory.</summary>
        public static IntPtr Keep(Game game, Handle owner)
        {
            GameDef def = Define(game, owner);
            return owner.Keep(Bytes.Of(ref def));
        }

        public static Sharing SharingOf(Game game) => new Sharing
        {
            Configuration = game.Configuration,
            Kept = game.StateTable.Kept,
            Shared = game.SharesWholeState ? game.StateTable.All : game.StateTable.Shared,
            ShareSeed = game.SharesSeed,
            Body = game.BodyTable,
            FindBody = game.BodyTable == IntPtr.Zero ? IntPtr.Zero : FindBodyPointer,
        };

        [MonoPInvokeCallback(typeof(TickCallback))]
        private static void Tick(IntPtr world, IntPtr state, IntPtr frame, IntPtr user)
        {
            try
            {
                Callback.Target<GameLink>(user)?.Run(world, state, frame, afterStep: false);
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(TickCallback))]
        private static void AfterStep(IntPtr world, IntPtr state, IntPtr frame, IntPtr user)
        {
            try
            {
                Callback.Target<GameLink>(user)?.Run(world, state, frame, afterStep: true);
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(PredictCallback))]
        private static void Predict(IntPtr input, int seat, IntPtr user)
        {
            try
            {
                Callback.Target<GameLink>(user)?.game.Predict(input, seat);
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(FindBodyCallback))]
        private static IntPtr FindBody(IntPtr state, ulong body, IntPtr user)
        {
            try
            {
                GameLink link = Callback.Target<GameLink>(user);
                return link?.game.FindBody(state, new Id(body)) ?? IntPtr.Zero;
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
                return IntPtr.Zero;
            }
        }

        private void Run(IntPtr world, IntPtr state, IntPtr frame, bool afterStep)
        {
            using (loan.Begin(world))
            {
                game.Run(loan.World, state, frame, afterStep);
            }
        }
    }
}
