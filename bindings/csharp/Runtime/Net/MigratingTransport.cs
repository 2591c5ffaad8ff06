using System;
using Retick.Interop;

namespace Retick
{
    /// <summary>
    /// A transport written in C#, over which a match can outlive its host. A contact says how to
    /// reach one machine, in 1 to <see cref="Limits.MaxHostContactSize"/> bytes of the transport's
    /// own choosing.
    /// </summary>
    public abstract class MigratingTransport : RediallingTransport
    {
        private static readonly Redialler Migrating = new Redialler
        {
            Redial = Redialling.Redial,
            StandBy = Callback.Pointer((StandByCallback)OnStandBy),
            Endorse = Callback.Pointer((EndorseCallback)OnEndorse),
            TakeOver = Callback.Pointer((ContactCallback)OnTakeOver),
            StepDown = Callback.Pointer((TransportCallback)OnStepDown),
        };

        /// <summary>Makes the transport ready for one host or one client.</summary>
        protected MigratingTransport() : base(Migrating)
        {
        }

        /// <summary>
        /// Accepts connections from now on, as a host does, and gives this machine's contact. After
        /// <see cref="Status.NotAnswered"/> it is asked again in the next update.
        /// </summary>
        protected abstract Status StandBy(out byte[] contact);

        /// <summary>
        /// On a host, may replace the contact of a successor before the others get it, or ask for
        /// time with <see cref="Status.NotAnswered"/>.
        /// </summary>
        protected virtual Status Endorse(uint connection, ref byte[] contact) => Status.Ok;

        /// <summary>This machine has become the host, under this contact.</summary>
        protected virtual void TakeOver(ReadOnlySpan<byte> contact)
        {
        }

        /// <summary>This machine is the host no longer.</summary>
        protected virtual void StepDown()
        {
        }

        private static MigratingTransport Target(IntPtr self) =>
            Callback.Target<MigratingTransport>(self);

        [MonoPInvokeCallback(typeof(StandByCallback))]
        private static Status OnStandBy(IntPtr self, IntPtr contact)
        {
            try
            {
                byte[] own = null;
                Status status = Target(self)?.StandBy(out own) ?? Status.NotConnected;
                HostContact.Write(contact, own);
                return status;
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
                return Status.NotConnected;
            }
        }

        [MonoPInvokeCallback(typeof(EndorseCallback))]
        private static Status OnEndorse(IntPtr self, uint connection, IntPtr contact)
        {
            try
            {
                byte[] bytes = HostContact.Read(contact).ToArray();
                Status status = Target(self)?.Endorse(connection, ref bytes) ?? Status.NotConnected;
                HostContact.Write(contact, bytes);
                return status;
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
                return Status.NotConnected;
            }
        }

        [MonoPInvokeCallback(typeof(ContactCallback))]
        private static void OnTakeOver(IntPtr self, IntPtr contact)
        {
            try
            {
                Target(self)?.TakeOver(HostContact.Read(contact));
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
            }
        }

        [MonoPInvokeCallback(typeof(TransportCallback))]
        private static void OnStepDown(IntPtr self)
        {
            try
            {
                Target(self)?.StepDown();
            }
            catch (Exception exception)
            {
                Callback.Defer(exception);
            }
        }
    }
}
