// Requests to the service. A reply is data from another host, so only known fields of known types
// get past this file.
'use strict';

const Failure = require( './failure.js' );

// The service itself gives up after 50 s.
const PATIENCE_MS = 70000;
// Claims of an edit in one request, so that a long edit shows its progress.
const EDIT_STEP = 10;
const BUSY = [ 'busy', 'timeout', 'shutting_down' ];
const TOO_LONG = [ 'claim_too_long', 'text_too_long', 'too_many_sentences', 'body_too_large' ];
const STANDINGS = new Map( [
	[ 'SUPPORTS', 'agrees' ], [ 'REFUTES', 'possible' ], [ 'NOT ENOUGH INFO', 'silent' ]
] );

const text = ( value ) => typeof value === 'string' ? value : '';

function list( value ) {
	if ( !Array.isArray( value ) || !value.every( ( each ) => each && typeof each === 'object' ) ) {
		throw new Failure( 'failed' );
	}
	return value;
}

function webAddress( value ) {
	return /^https?:\/\/[^\s/]/i.test( text( value ) ) ? value : '';
}

/**
 * @param {Object} item A result, a finding or an item of evidence
 * @param {string} words Its text
 * @return {Object} `kind` is empty for a sentence, and `cited` null where it is not known
 */
function readStatement( item, words ) {
	return {
		text: text( words ),
		kind: [ 'infobox', 'table', 'wikidata' ].includes( item.kind ) ? item.kind : '',
		field: text( item.field ),
		subject: text( item.subject ),
		cited: typeof item.cited === 'boolean' ? item.cited : null
	};
}

function readEvidence( evidence ) {
	return Object.assign( readStatement( evidence, evidence.text ), {
		title: text( evidence.title ),
		section: text( evidence.section ),
		revision: Number.isSafeInteger( evidence.revision ) ? evidence.revision : 0,
		url: webAddress( evidence.url ),
		standing: STANDINGS.get( evidence.label ),
		part: text( evidence.part ),
		differences: list( evidence.differences ).map(
			( each ) => ( { claim: text( each.claim ), evidence: text( each.evidence ) } )
		)
	} );
}

const readWithin = ( { within } ) => list( within || [] ).map( readEvidence );

// `elsewhere` is what other pages say. `standing` takes in the page itself.
function readResult( result ) {
	const standing = STANDINGS.get( result.verdict );
	const evidence = list( result.evidence ).map( readEvidence );
	if ( !standing || !text( result.claim ) || standing !== 'silent' && !evidence.length ) {
		throw new Failure( 'failed' );
	}
	const within = readWithin( result );
	const elsewhere = standing === 'possible' && result.alarm === true ? 'alarm' : standing;
	return {
		claim: readStatement( result, result.claim ),
		places: [],
		replaces: text( result.replaces ),
		standing: within.length ? 'alarm' : elsewhere,
		elsewhere,
		evidence,
		within
	};
}

// Where a living person is concerned, a finding quotes neither side.
function readFinding( finding ) {
	const evidence = list( finding.evidence ).map( readEvidence );
	const within = readWithin( finding );
	return {
		claim: readStatement( finding, finding.claim ),
		places: [],
		revision: finding.revision,
		standing: 'alarm',
		elsewhere: within.length && !evidence.length ? '' : 'alarm',
		evidence,
		within,
		editUrl: webAddress( finding.url ),
		talkUrl: webAddress( finding.talk_url )
	};
}

function refusal( response, reply ) {
	const { code, message } = reply && reply.error || {};
	// The proxy in front of the service refuses with a page of HTML, and so without a code.
	if ( code ? BUSY.includes( code ) : [ 429, 503 ].includes( response.status ) ) {
		return new Failure( 'busy', { seconds: Number( response.headers.get( 'Retry-After' ) ) } );
	}
	if ( TOO_LONG.includes( code ) ) {
		return new Failure( 'too-long' );
	}
	const isFinal = code && response.status < 500;
	return new Failure( isFinal ? 'refused' : 'failed', { detail: text( message ), code } );
}

module.exports = class Service {
	constructor( url ) {
		this.url = url.replace( /\/+$/, '' );
	}

	async checkText( fields, revision, signal ) {
		const reply = await this.askWithin( '/v1/check-text', fields, revision, signal );
		return list( reply.results ).map( readResult );
	}

	// Gives the results of the first few texts, or null for one that was refused.
	async checkTexts( fields, revision, signal ) {
		const { answers } = await this.askWithin( '/v1/check-texts', fields, revision, signal );
		if ( !list( answers ).length || answers.length > fields.texts.length ) {
			throw new Failure( 'failed' );
		}
		return answers.map( ( { error, results } ) => (
			error ? null : list( results ).map( readResult )
		) );
	}

	/**
	 * @param {string} path
	 * @param {Object} fields
	 * @param {Object} revision As revision.js reads it. It is sent once, then named by its `id`.
	 * @param {AbortSignal} signal
	 * @return {Promise<Object>}
	 */
	async askWithin( path, fields, revision, signal ) {
		const { id, wikitext, isUnread } = revision;
		// eslint-disable-next-line camelcase
		const whole = id ? { wikitext_id: id } : !isUnread && { wikitext };
		const body = Object.assign( {}, fields, whole );
		let reply;
		try {
			reply = await this.ask( path, body, signal );
		} catch ( error ) {
			if ( !id || error.code !== 'unknown_wikitext' ) {
				throw error;
			}
			revision.id = '';
			return this.askWithin( path, fields, revision, signal );
		}
		revision.id = text( reply.wikitext_id );
		revision.isUnread = isUnread || !!wikitext && reply.wikitext_id === null;
		return reply;
	}

	async checkEdit( { before, after }, start, signal ) {
		// eslint-disable-next-line camelcase
		const fields = { old_revision: before, new_revision: after, start, limit: EDIT_STEP };
		const { results, total, next } = await this.ask( '/v1/check-edit', fields, signal );
		return {
			results: list( results ).map(
				( each ) => Object.assign( readResult( each ), { isEdit: true } )
			),
			total: Number( total ) || 0,
			next: Number.isInteger( next ) && next > start ? next : null
		};
	}

	async findings( page, signal ) {
		const query = $.param( { page, limit: 500 } );
		const reply = await this.ask( '/v1/findings?' + query, null, signal );
		return list( reply.findings ).map( readFinding );
	}

	async ask( path, fields, signal ) {
		const request = new AbortController();
		const abort = () => request.abort();
		const timer = setTimeout( abort, PATIENCE_MS );
		signal.addEventListener( 'abort', abort );
		let response, reply;
		try {
			// The body goes as text/plain, which the service accepts and which needs no preflight.
			response = await fetch( this.url + path, {
				method: fields ? 'POST' : 'GET',
				body: fields && JSON.stringify( fields ),
				credentials: 'omit',
				referrerPolicy: 'no-referrer',
				signal: request.signal
			} );
			reply = await response.json().catch( () => null );
		} catch ( error ) {
			throw new Failure( navigator.onLine ? 'unreachable' : 'offline' );
		} finally {
			clearTimeout( timer );
			signal.removeEventListener( 'abort', abort );
		}
		// An answer that was already on its way must not land among a newer check's.
		if ( signal.aborted ) {
			throw new Failure( 'cancelled' );
		}
		if ( !response.ok || !reply ) {
			throw refusal( response, reply );
		}
		return reply;
	}
};
