using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Arcshot;

/// <summary>How a call ended. Bad input, a disposed object and a callback's exception are thrown instead.</summary>
public enum Status
{
    /// <summary>There is an answer.</summary>
    Ok,
    /// <summary>No solution within the weapon's <see cref="Weapon.MaxFlightTime"/>.</summary>
    OutOfRange,
    /// <summary>The target can be hit, but not on the arc that was asked for.</summary>
    NoSuchArc,
    /// <summary>The mount cannot point that way.</summary>
    OutsideLimits,
    /// <summary>The shot hits something else first.</summary>
    Blocked,
    /// <summary>Only for one request of a batch or one round of a pool. The message names the field.</summary>
    InvalidInput,
    /// <summary>No answer could be confirmed; the message says what to try.</summary>
    NoConvergence,
    /// <summary>Only for one round of a pool: a cast threw.</summary>
    CallbackFailed = 8,
    /// <summary>A preview's line has more points than its buffer.</summary>
    BufferTooSmall = 100,
}

/// <summary>A status, and the reason for it.</summary>
public readonly struct Outcome
{
    private readonly IntPtr _message;
    private readonly Status _status;

    internal Outcome(Status status, IntPtr message) => (_status, _message) = (status, message);

    /// <summary>How the call ended.</summary>
    public Status Status => _status;
    /// <summary>Whether all went well.</summary>
    public bool Ok => _status == Status.Ok;
    /// <summary>One sentence that names the cause. Reading it makes a string.</summary>
    public string Message => Marshal.PtrToStringAnsi(_message) ?? "Solved.";

    /// <inheritdoc/>
    public override string ToString() => Message;

    /// <summary>The outcome of a native call, or the exception that stands for it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal static Outcome Of(int status) => status == 0 ? default : OfFailure(status);

    private static Outcome OfFailure(int status)
    {
        const int InvalidHandle = 7, OutOfMemory = 9;
        var failure = new Outcome((Status)status, Native.arcshot_message());
        return status switch
        {
            (int)Status.InvalidInput => throw new ArgumentException(failure.Message),
            (int)Status.CallbackFailed => throw Callbacks.Rethrow(),
            InvalidHandle => throw new ObjectDisposedException(null, failure.Message),
            OutOfMemory => throw new InsufficientMemoryException(failure.Message),
            _ => failure,
        };
    }
}

/// <summary>An answer, or the reason why there is none.</summary>
public struct Result<T>
    where T : struct
{
    internal T Answer;
    internal Outcome Ending;

    /// <summary>Whether there is an answer.</summary>
    public readonly bool Ok => Ending.Ok;
    /// <summary>How the call ended.</summary>
    public readonly Status Status => Ending.Status;
    /// <inheritdoc cref="Outcome.Message"/>
    public readonly string Message => Ending.Message;

    /// <summary>The answer.</summary>
    /// <exception cref="InvalidOperationException">There is none; the message says why.</exception>
    public readonly T Value => Ok ? Answer : throw new InvalidOperationException(Message);

    /// <summary>
    /// The answer, or what was found in spite of the status: the shot that a limit or an obstacle refuses, or
    /// the start of a line that is too long. Otherwise it is all zeros.
    /// </summary>
    public readonly T Partial => Answer;

    /// <summary>Gives the answer, if there is one.</summary>
    public readonly bool TryGet(out T value)
    {
        value = Answer;
        return Ok;
    }

    /// <inheritdoc/>
    public override readonly string ToString() => Message;
}
